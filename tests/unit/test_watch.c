#include "time/watch.h"
#include "unit.h"

enum {
    WATCHED = 1,
    PARTNER,
    HELPER,
};

static const struct patience usual = {.idle_ns = 50 * MS, .total_ns = NS_PER_S};

/* One thread can run, or none. It gets this many hundredths of a processor. */
static int32_t runner;
static int share;
static bool naps;
static int looks;
static struct real_time now;
static struct watch watch;

static int64_t cpu_ns(void)
{
    return now.ns * share / 100;
}

static struct thread_state fake_look(int32_t thread)
{
    looks++;
    return (struct thread_state){thread == runner, cpu_ns()};
}

static int32_t fake_find_helper(int32_t thread)
{
    return runner;
}

static bool fake_is_napping(int32_t thread)
{
    return naps;
}

static const struct observer observer = {fake_look, fake_find_helper, fake_is_napping};

static void start(int32_t thread, int hundredths)
{
    runner = thread;
    share = hundredths;
    naps = false;
    looks = 0;
    now.ns = 0;
    watch = watch_begin(WATCHED, PARTNER, now);
}

static enum watch_verdict check_after(int64_t span_ns, struct patience patience)
{
    now.ns += span_ns;
    return watch_check(&watch, &observer, patience, now);
}

static enum watch_verdict wait_out(struct patience patience)
{
    enum watch_verdict verdict;
    while ((verdict = check_after(100 * US, patience)) == WATCH_GOES_ON)
        continue;
    return verdict;
}

static void a_blocked_thread_is_given_its_idle_time(void **state)
{
    start(0, 0);
    assert_int_equal(wait_out(usual), WATCH_IDLE);
    assert_between(now.ns, 50 * MS, 55 * MS);
}

static void a_thread_gets_the_same_processor_time_under_any_load(void **state)
{
    for (int32_t thread = WATCHED; thread <= PARTNER; thread++) {
        for (int hundredths = 20; hundredths <= 100; hundredths += 20) {
            start(thread, hundredths);
            assert_int_equal(wait_out(usual), WATCH_OVERRUN);
            assert_between(cpu_ns(), NS_PER_S, 1010 * MS);
        }
    }
}

static void so_does_the_helper_of_a_blocked_thread(void **state)
{
    for (int hundredths = 5; hundredths <= 100; hundredths += 19) {
        start(HELPER, hundredths);
        assert_int_equal(wait_out(usual), WATCH_IDLE);
        assert_between(cpu_ns(), 200 * MS, 210 * MS);
    }
}

static void a_thread_that_never_gets_a_processor_is_no_hang(void **state)
{
    start(WATCHED, 0);
    assert_int_equal(wait_out(usual), WATCH_OVERRUN);
    assert_between(now.ns, WATCH_REAL_MAX_NS, WATCH_REAL_MAX_NS + 10 * MS);
}

static void a_stop_of_the_whole_game_is_not_held_against_a_thread(void **state)
{
    start(0, 0);
    assert_int_equal(check_after(60 * NS_PER_S, usual), WATCH_GOES_ON);
}

static void a_nap_counts_as_work_only_if_that_is_allowed(void **state)
{
    start(0, 0);
    naps = true;
    assert_int_equal(wait_out((struct patience){50 * MS, NS_PER_S, true}), WATCH_OVERRUN);
    start(0, 0);
    naps = true;
    assert_int_equal(wait_out(usual), WATCH_IDLE);
}

static void a_short_wait_costs_no_look(void **state)
{
    start(WATCHED, 100);
    for (int i = 0; i < 20; i++)
        assert_int_equal(check_after(100 * US, usual), WATCH_GOES_ON);
    assert_int_equal(looks, 0);
}

static void a_thread_that_wakes_after_the_end_is_seen_at_once(void **state)
{
    start(0, 100);
    assert_int_equal(wait_out(usual), WATCH_IDLE);
    runner = WATCHED;
    assert_int_equal(check_after(US, usual), WATCH_GOES_ON);
}

RUN_TESTS(TEST(a_blocked_thread_is_given_its_idle_time),
          TEST(a_thread_gets_the_same_processor_time_under_any_load),
          TEST(so_does_the_helper_of_a_blocked_thread),
          TEST(a_thread_that_never_gets_a_processor_is_no_hang),
          TEST(a_stop_of_the_whole_game_is_not_held_against_a_thread),
          TEST(a_nap_counts_as_work_only_if_that_is_allowed), TEST(a_short_wait_costs_no_look),
          TEST(a_thread_that_wakes_after_the_end_is_seen_at_once))
