/* The cap, on a fake clock. */
#include "core/pacer.h"
#include "unit.h"

#define PERIOD_60 16666667

static struct {
    struct pacer pacer;
    enum pace pace;
    int64_t now_ns;
    int64_t presented_ns;
    int64_t interval_ns; /* between the last two presents */
    int64_t age_ns;      /* of the last picture */
} sim;

static void frame(int64_t work_ns)
{
    int64_t began_ns = sim.now_ns;
    sim.now_ns += work_ns;
    sim.now_ns =
        max64(sim.now_ns, pacer_ready(&sim.pacer, sim.pace, (struct real_time){sim.now_ns}).ns);
    sim.interval_ns = sim.now_ns - sim.presented_ns;
    sim.age_ns = sim.now_ns - began_ns;
    sim.presented_ns = sim.now_ns;
    sim.now_ns =
        max64(sim.now_ns, pacer_presented(&sim.pacer, sim.pace, (struct real_time){sim.now_ns}).ns);
}

static void start(enum pace pace, struct ratio fps, int64_t work_ns)
{
    sim = (__typeof__(sim)){.pace = pace, .now_ns = NS_PER_S};
    pacer_set_cap(&sim.pacer, fps);
    for (int i = 0; i < 200; i++)
        frame(work_ns);
}

static void the_grid_carries_the_remainder(void **state)
{
    for (enum pace pace = PACE_AUTO; pace <= PACE_LATENCY; pace++) {
        start(pace, (struct ratio){60000, 1001}, MS);
        int64_t first_ns = sim.presented_ns;
        for (int i = 0; i < 60000; i++)
            frame(MS);
        assert_between(sim.presented_ns - first_ns, 1001 * NS_PER_S - 1, 1001 * NS_PER_S + 1);
    }
}

static void each_mode_waits_where_it_says(void **state)
{
    start(PACE_SMOOTH, (struct ratio){60, 1}, 2 * MS);
    frame(10 * MS);
    assert_between(sim.interval_ns, PERIOD_60 - 1, PERIOD_60);
    assert_between(sim.age_ns, PERIOD_60 - 1, PERIOD_60);

    start(PACE_LATENCY, (struct ratio){60, 1}, 2 * MS);
    frame(10 * MS);
    assert_between(sim.interval_ns, PERIOD_60 + 8 * MS - 1, PERIOD_60 + 8 * MS);
    assert_int_equal(sim.age_ns, 10 * MS);

    start(PACE_AUTO, (struct ratio){60, 1}, 2 * MS);
    assert_between(sim.age_ns, 2 * MS, 2.5 * MS);
    for (int i = 0; i < 200; i++) {
        frame(i % 2 ? 10 * MS : 2 * MS);
        if (i > 20) {
            assert_between(sim.interval_ns, PERIOD_60 - 1, PERIOD_60);
            assert_between(sim.age_ns, 0, 11 * MS);
        }
    }
}

static void no_burst_after_a_hitch_or_a_suspend(void **state)
{
    const int64_t stalls_ns[] = {40 * MS, 200 * MS, 3600 * NS_PER_S};
    for (enum pace pace = PACE_AUTO; pace <= PACE_LATENCY; pace++) {
        for (size_t i = 0; i < COUNT_OF(stalls_ns); i++) {
            start(pace, (struct ratio){60, 1}, 2 * MS);
            frame(stalls_ns[i]);
            for (int after = 0; after < 20; after++) {
                frame(2 * MS);
                assert_between(sim.interval_ns, PERIOD_60 - 1, PERIOD_60 + 2 * MS);
            }
        }
    }
}

static void a_slow_game_is_never_held(void **state)
{
    for (enum pace pace = PACE_AUTO; pace <= PACE_LATENCY; pace++) {
        for (int64_t work_ns = 17 * MS; work_ns < 60 * MS; work_ns += 3 * MS) {
            start(pace, (struct ratio){60, 1}, work_ns);
            for (int i = 0; i < 200; i++) {
                frame(work_ns);
                assert_int_equal(sim.interval_ns, work_ns);
            }
        }
    }
}

static void the_spin_is_learnt_and_bounded(void **state)
{
    struct real_time until = {NS_PER_S};
    start(PACE_SMOOTH, (struct ratio){60, 1}, MS);
    for (int i = 0; i < 300; i++)
        pacer_woke(&sim.pacer, 20 * MS);
    assert_between(until.ns - pacer_wake_time(&sim.pacer, until).ns, 100 * US, MS);
    for (int i = 0; i < 300; i++)
        pacer_woke(&sim.pacer, 30 * US);
    assert_between(until.ns - pacer_wake_time(&sim.pacer, until).ns, 30 * US, 50 * US);
}

RUN_TESTS(TEST(the_grid_carries_the_remainder), TEST(each_mode_waits_where_it_says),
          TEST(no_burst_after_a_hitch_or_a_suspend), TEST(a_slow_game_is_never_held),
          TEST(the_spin_is_learnt_and_bounded))
