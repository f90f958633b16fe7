/* Skipping and warping, and what they must leave alone. */
#include "limiter_rig.h"

static void profiles_itself(void)
{
    static uint64_t seed = 9;
    for (int64_t i = random_between(&seed, 4000, 16000); i > 0; i--)
        read_at(SITE_LIBRARY);
    tick(read_at(SITE_DT));
}

static void polls_a_worker(void)
{
    for (int64_t done_ns = sim.real_ns + 10 * MS; sim.real_ns < done_ns; read_at(SITE_LIBRARY))
        wait_out(WAIT_SLEEP, MS);
}

static void does_nothing(void)
{
}

static void a_single_sleep_is_skipped_on_a_real_clock(void **state)
{
    for (enum uncap mode = UNCAP_AUTO; mode <= UNCAP_NUDGE; mode++) {
        assert_between(settle(mode, sleeps_once).frame_ns, WORK, WORK + 10 * US);
        assert_int_equal(sim.warped_ns, 0);
        assert_between(settle(mode, sleeps_to_running_deadline).frame_ns, WORK, WORK + 10 * US);
        assert_int_equal(sim.warped_ns, 0);
        assert_int_equal(sim.method, UNCAP_SKIP);
    }
}

static void skip_alone_never_changes_what_the_clock_says(void **state)
{
    void (*const games[])(void) = {rechecks, spins, keeps_its_read};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        assert_between(settle(UNCAP_SKIP, games[i]).frame_ns, PERIOD, PERIOD + 2 * MS);
        assert_int_equal(sim.warped_ns, 0);
        assert_int_equal(sim.method, UNCAP_OFF);
    }
}

static void warp_gives_each_frame_its_period(void **state)
{
    void (*const games[])(void) = {
        sleeps_once,   sleeps_to_running_deadline, rechecks,
        spins,         spins_to_running_deadline,  rechecks_running_deadline,
        keeps_its_read};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        struct pace_seen seen = settle(UNCAP_WARP, games[i]);
        assert_between(seen.frame_ns, WORK, WORK + MS);
        assert_between((double)seen.frame_ns * seen.clock_rate, PERIOD - 20 * US,
                       PERIOD + 1.1 * MS);
        assert_int_equal(sim.method, UNCAP_WARP);
    }
}

static void what_is_no_limiter_keeps_its_clock(void **state)
{
    void (*const games[])(void) = {profiles_itself, polls_a_worker};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, games[i]);
        assert_between(play(games[i], 5000).clock_rate, 1, 1.02);
        assert_int_equal(sim.method, UNCAP_OFF);
        assert_true(sim.least_dt_ns > 0);
    }
}

static void loading_waits_are_left_alone(void **state)
{
    void (*const games[])(void) = {sleeps_once, sleeps_to_running_deadline, does_nothing, spins,
                                   rechecks_running_deadline};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, games[i]);
        assert_int_equal(wait_out(WAIT_SLEEP, 80 * MS), 80 * MS);
        play(games[i], 10);
        assert_int_equal(wait_out(WAIT_DESCRIPTOR, 5 * MS), 5 * MS);
        int64_t waited_ns = 0;
        for (int poll = 0; poll < 100; poll++) {
            waited_ns += wait_out(WAIT_SLEEP, 10 * MS);
            assert_true(read_at(SITE_LIBRARY) <= now().game.ns);
        }
        assert_between(waited_ns, 870 * MS, 1000 * MS);
        assert_between(play(games[i], 100).frame_ns, WORK, WORK + 2 * MS);
    }
}

static void debt_is_forgiven_when_uncapping_stops(void **state)
{
    settle(UNCAP_SKIP, sleeps_to_running_deadline);
    assert_true(sim.deadline_ns - now().game.ns > 30 * NS_PER_S);
    sim.mode = UNCAP_OFF;
    play(sleeps_to_running_deadline, 1);
    assert_between(play(sleeps_to_running_deadline, 100).frame_ns, PERIOD - US, PERIOD + US);
    assert_int_equal(sim.warped_ns, 0);
    assert_between(sim.most_dt_ns, PERIOD, PERIOD + WORK + MS);
}

static void a_limiter_without_a_deadline_gets_its_whole_sleep_back(void **state)
{
    settle(UNCAP_SKIP, sleeps_once);
    sim.mode = UNCAP_OFF;
    play(sleeps_once, 10);
    assert_between(play(sleeps_once, 100).frame_ns, PERIOD, PERIOD + 10 * US);
}

static void a_thread_that_stops_simulating_goes_back_to_its_rate(void **state)
{
    void (*const games[])(void) = {sleeps_to_running_deadline, spins_to_running_deadline};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, games[i]);
        limiter_suspend(&sim.limiter, now());
        int64_t start_ns = sim.real_ns;
        for (int frame = 0; frame < 100; frame++)
            games[i]();
        assert_between(sim.real_ns - start_ns, 96 * PERIOD, 101 * PERIOD);
    }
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

static void auto_stops_warping_when_the_game_changes_its_limiter(void **state)
{
    void (*const games[])(void) = {sleeps_once, spins, rechecks};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, keeps_its_read);
        play(games[i], 40);
        struct pace_seen seen = play(games[i], 100);
        assert_between(seen.frame_ns, WORK, WORK + MS);
        assert_true(seen.clock_rate == 1);
    }
}

static void a_deadline_that_is_reset_is_found_again(void **state)
{
    void (*const games[])(void) = {sleeps_to_running_deadline, spins_to_running_deadline};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        settle(UNCAP_AUTO, games[i]);
        for (int reset = 0; reset < 3; reset++) {
            sim.deadline_ns = now().game.ns + PERIOD;
            assert_between(play(games[i], 300).frame_ns, WORK, WORK + MS);
        }
    }
}

static void debt_cannot_freeze_a_game_that_starts_rechecking(void **state)
{
    settle(UNCAP_AUTO, sleeps_to_running_deadline);
    assert_between(play(spins_to_running_deadline, 1).frame_ns, 0, 100 * MS);
    assert_between(play(spins_to_running_deadline, 100).frame_ns, WORK, WORK + 2 * MS);
    settle(UNCAP_AUTO, sleeps_to_running_deadline);
    assert_between(play(rechecks_running_deadline, 1).frame_ns, 0, 1200 * MS);
    assert_between(play(rechecks_running_deadline, 100).frame_ns, WORK, WORK + 2 * MS);
    assert_int_equal(sim.warped_ns, 0);
}

RUN_TESTS(TEST(a_single_sleep_is_skipped_on_a_real_clock),
          TEST(skip_alone_never_changes_what_the_clock_says),
          TEST(warp_gives_each_frame_its_period), TEST(what_is_no_limiter_keeps_its_clock),
          TEST(loading_waits_are_left_alone), TEST(debt_is_forgiven_when_uncapping_stops),
          TEST(a_limiter_without_a_deadline_gets_its_whole_sleep_back),
          TEST(a_thread_that_stops_simulating_goes_back_to_its_rate),
          TEST(a_polling_loop_does_not_hide_the_limiter),
          TEST(auto_stops_warping_when_the_game_changes_its_limiter),
          TEST(a_deadline_that_is_reset_is_found_again),
          TEST(debt_cannot_freeze_a_game_that_starts_rechecking))
