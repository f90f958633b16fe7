/* Games with limiters of their own, on a fake clock. */
#include "time/limiter.h"
#include "unit.h"

#define PERIOD (33 * MS)
#define WORK (2 * MS)

static struct {
    struct limiter limiter;
    enum uncap mode;
    int64_t real_ns;
    int64_t warped_ns;
    int64_t frame_began_ns;
    int64_t deadline_ns; /* the game's own */
    int announcements;
} sim;

static struct moment now(void)
{
    return (struct moment){{sim.real_ns}, {sim.real_ns + sim.warped_ns}, 1, 0};
}

static int64_t read_clock(void)
{
    sim.real_ns += US;
    struct moment moment = now();
    sim.warped_ns += limiter_clock_read(&sim.limiter, moment);
    return moment.game.ns;
}

/* Returns the real time that it took. */
static int64_t wait_out(enum wait_kind kind, int64_t span_ns)
{
    struct game_time start = now().game;
    struct game_time deadline = {start.ns + span_ns};
    enum wait_plan plan = limiter_plan(&sim.limiter, kind, start, deadline);
    int64_t waited_ns = plan == PLAN_WAIT ? max64(span_ns, 0) : 0;
    sim.real_ns += waited_ns;
    sim.warped_ns += plan == PLAN_WARP ? span_ns : 0;
    sim.warped_ns += limiter_expired(&sim.limiter, kind, plan, start, deadline, waited_ns);
    return waited_ns;
}

static void sleeps_once(void)
{
    wait_out(WAIT_SLEEP, sim.deadline_ns - read_clock());
    sim.deadline_ns = read_clock() + PERIOD;
}

static void sleeps_to_running_deadline(void)
{
    wait_out(WAIT_SLEEP, sim.deadline_ns - read_clock());
    sim.deadline_ns += PERIOD;
}

static void rechecks(void)
{
    while (read_clock() < sim.deadline_ns)
        wait_out(WAIT_SYNC, MS);
    sim.deadline_ns = read_clock() + PERIOD;
}

static void spins(void)
{
    while (read_clock() < sim.deadline_ns)
        continue;
    sim.deadline_ns = read_clock() + PERIOD;
}

static void profiles_itself(void)
{
    static uint64_t seed = 9;
    for (int64_t i = random_between(&seed, 2000, 8000); i > 0; i--)
        read_clock();
}

static void polls_a_worker(void)
{
    for (int64_t done_ns = sim.real_ns + 10 * MS; sim.real_ns < done_ns; read_clock())
        wait_out(WAIT_SLEEP, MS);
}

static void does_nothing(void)
{
}

struct pace_seen {
    int64_t frame_ns;
    double clock_rate;
};

static struct pace_seen play(void (*after_frame)(void), int frames)
{
    struct moment start = now();
    for (int i = 0; i < frames; i++) {
        sim.real_ns += WORK;
        sim.announcements +=
            limiter_frame(&sim.limiter, sim.mode, now(), sim.real_ns - sim.frame_began_ns);
        sim.frame_began_ns = sim.real_ns;
        after_frame();
    }
    int64_t real_ns = sim.real_ns - start.real.ns;
    return (struct pace_seen){real_ns / frames,
                              (double)(now().game.ns - start.game.ns) / (double)real_ns};
}

static struct pace_seen settle(enum uncap mode, void (*after_frame)(void))
{
    sim = (__typeof__(sim)){.mode = mode, .real_ns = NS_PER_S, .deadline_ns = NS_PER_S + PERIOD};
    play(after_frame, 40);
    return play(after_frame, 1000);
}

static void a_single_sleep_is_skipped_on_a_real_clock(void **state)
{
    for (enum uncap mode = UNCAP_AUTO; mode <= UNCAP_SKIP; mode++) {
        assert_between(settle(mode, sleeps_once).frame_ns, WORK, WORK + 10 * US);
        assert_int_equal(sim.warped_ns, 0);
        assert_between(settle(mode, sleeps_to_running_deadline).frame_ns, WORK, WORK + 10 * US);
        assert_int_equal(sim.warped_ns + sim.announcements, 0);
    }
}

static void skip_alone_never_moves_the_clock(void **state)
{
    assert_between(settle(UNCAP_SKIP, rechecks).frame_ns, PERIOD, PERIOD + 2 * MS);
    assert_between(settle(UNCAP_SKIP, spins).frame_ns, PERIOD, PERIOD + MS);
    assert_int_equal(sim.warped_ns, 0);
}

static void auto_warps_when_skipping_gains_nothing(void **state)
{
    assert_between(settle(UNCAP_AUTO, rechecks).frame_ns, WORK, WORK + MS);
    assert_int_equal(sim.announcements, 1);
    assert_between(settle(UNCAP_AUTO, spins).frame_ns, WORK, WORK + MS);
    assert_int_equal(sim.announcements, 1);
}

static void warp_gives_each_frame_its_period(void **state)
{
    void (*const games[])(void) = {sleeps_once, sleeps_to_running_deadline, rechecks, spins};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        struct pace_seen seen = settle(UNCAP_WARP, games[i]);
        assert_between(seen.frame_ns, WORK, WORK + MS);
        assert_between((double)seen.frame_ns * seen.clock_rate, PERIOD - US, PERIOD + 1.1 * MS);
    }
}

static void what_is_no_limiter_keeps_its_clock(void **state)
{
    void (*const games[])(void) = {profiles_itself, polls_a_worker};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, games[i]);
        assert_between(play(games[i], 5000).clock_rate, 1, 1.02);
        assert_int_equal(sim.announcements, 0);
    }
}

static void loading_waits_are_left_alone(void **state)
{
    void (*const games[])(void) = {sleeps_once, sleeps_to_running_deadline, does_nothing};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, games[i]);
        assert_int_equal(wait_out(WAIT_SLEEP, 80 * MS), 80 * MS);
        play(games[i], 10);
        assert_int_equal(wait_out(WAIT_DESCRIPTOR, 5 * MS), 5 * MS);
        int64_t waited_ns = 0;
        for (int poll = 0; poll < 100; poll++)
            waited_ns += wait_out(WAIT_SLEEP, 10 * MS);
        assert_between(waited_ns, 870 * MS, 1000 * MS);
        assert_between(play(games[i], 100).frame_ns, WORK, WORK + 2 * MS);
    }
}

static void debt_is_forgiven_when_uncapping_stops(void **state)
{
    settle(UNCAP_SKIP, sleeps_to_running_deadline);
    assert_true(sim.deadline_ns - now().game.ns > 30 * NS_PER_S);
    sim.mode = UNCAP_OFF;
    assert_between(play(sleeps_to_running_deadline, 1).frame_ns, 0, PERIOD);
    struct pace_seen seen = play(sleeps_to_running_deadline, 100);
    assert_between(seen.frame_ns, PERIOD - US, PERIOD + US);
    assert_true(seen.clock_rate == 1);
}

static void polls_a_worker_then_sleeps_once(void)
{
    polls_a_worker();
    sleeps_once();
}

static void a_polling_loop_does_not_hide_the_limiter(void **state)
{
    for (enum uncap mode = UNCAP_AUTO; mode <= UNCAP_SKIP; mode++) {
        settle(mode, polls_a_worker_then_sleeps_once);
        struct pace_seen seen = play(polls_a_worker_then_sleeps_once, 1000);
        assert_between(seen.frame_ns, WORK + 10 * MS, WORK + 12 * MS);
        assert_between(seen.clock_rate, 1, 1.02);
    }
}

static void auto_stops_warping_when_the_game_stops_rechecking(void **state)
{
    settle(UNCAP_AUTO, rechecks);
    struct pace_seen seen = play(sleeps_once, 100);
    assert_between(seen.frame_ns, WORK, WORK + MS);
    assert_true(seen.clock_rate == 1);
}

static void a_deadline_that_is_reset_is_found_again(void **state)
{
    settle(UNCAP_AUTO, sleeps_to_running_deadline);
    for (int reset = 0; reset < 3; reset++) {
        sim.deadline_ns = now().game.ns + PERIOD;
        assert_between(play(sleeps_to_running_deadline, 300).frame_ns, WORK, WORK + MS);
    }
}

static void debt_cannot_freeze_a_game_that_starts_rechecking(void **state)
{
    void (*const games[])(void) = {rechecks, spins};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, sleeps_to_running_deadline);
        assert_between(play(games[i], 1).frame_ns, 0, 1200 * MS);
    }
}

RUN_TESTS(TEST(a_single_sleep_is_skipped_on_a_real_clock), TEST(skip_alone_never_moves_the_clock),
          TEST(auto_warps_when_skipping_gains_nothing), TEST(warp_gives_each_frame_its_period),
          TEST(what_is_no_limiter_keeps_its_clock), TEST(loading_waits_are_left_alone),
          TEST(debt_is_forgiven_when_uncapping_stops),
          TEST(a_polling_loop_does_not_hide_the_limiter),
          TEST(auto_stops_warping_when_the_game_stops_rechecking),
          TEST(a_deadline_that_is_reset_is_found_again),
          TEST(debt_cannot_freeze_a_game_that_starts_rechecking))
