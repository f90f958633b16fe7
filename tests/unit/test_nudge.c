/* Limiters that check the clock: which may be nudged, and what the game then sees. */
#include "limiter_rig.h"

static void sleeps_then_spins(void)
{
    wait_out(WAIT_SLEEP, sim.last_ns + PERIOD - 2 * MS - read_at(SITE_BEFORE_LOOP));
    spins();
}

static void sleeps_then_spins_to_running_deadline(void)
{
    wait_out(WAIT_SLEEP, sim.deadline_ns - 2 * MS - read_at(SITE_BEFORE_LOOP));
    spins_to_running_deadline();
}

static void naps_then_spins(void)
{
    while (read_at(SITE_OTHER_LOOP) < sim.last_ns + PERIOD - 2 * MS)
        wait_out(WAIT_SLEEP, MS);
    spins();
}

static void reads_twice_in_each_turn(void)
{
    while (read_at(SITE_LOOP) < sim.last_ns + PERIOD)
        wait_out(WAIT_DESCRIPTOR, sim.last_ns + PERIOD - read_at(SITE_LOOP));
    tick(read_at(SITE_DT));
}

/* As in ioquake3, it reads twice in each turn, and spins through the last millisecond. */
static void selects_to_running_deadline(void)
{
    while (read_at(SITE_LOOP) < sim.deadline_ns)
        wait_out(WAIT_DESCRIPTOR, sim.deadline_ns - MS - read_at(SITE_LOOP));
    sim.deadline_ns += PERIOD;
    tick(read_at(SITE_DT));
}

static void profiles_then_spins(void)
{
    for (int i = 0; i < 300; i++)
        read_at(SITE_LIBRARY);
    sim.real_ns += MS / 4;
    spins();
}

static void (*const afresh[])(void) = {spins,
                                       sleeps_then_spins,
                                       rechecks,
                                       naps_then_spins,
                                       reads_twice_in_each_turn,
                                       spins_to_running_deadline,
                                       selects_to_running_deadline,
                                       rechecks_running_deadline,
                                       sleeps_then_spins_to_running_deadline};

static void keeps_its_read_from_two_sites(void)
{
    int64_t time_ns = read_at(SITE_BEFORE_LOOP);
    while (time_ns < sim.last_ns + PERIOD && time_ns >= sim.last_ns) {
        wait_out(WAIT_SLEEP, sim.last_ns + PERIOD - time_ns);
        time_ns = read_at(SITE_LOOP);
    }
    tick(time_ns);
}

static void keeps_its_read_and_pumps_events(void)
{
    int64_t time_ns;
    do
        read_at(SITE_LIBRARY);
    while ((time_ns = read_at(SITE_LOOP)) < sim.last_ns + PERIOD && time_ns >= sim.last_ns);
    tick(time_ns);
    read_at(SITE_LIBRARY + 1);
}

static void keeps_its_read_to_running_deadline(void)
{
    int64_t time_ns;
    while ((time_ns = read_at(SITE_LOOP)) < sim.deadline_ns)
        continue;
    sim.deadline_ns += PERIOD;
    tick(time_ns);
}

static void keeps_its_read_and_counts_frames(void)
{
    keeps_its_read_from_two_sites();
    read_at(SITE_DT);
}

static void (*const kept[])(void) = {keeps_its_read, keeps_its_read_from_two_sites,
                                     keeps_its_read_to_running_deadline};

/* Each game is tried with a clock of nanoseconds and of milliseconds, and with one site or many. */
#define VARIANTS 4

static void start_variant(enum uncap mode, int variant)
{
    start_game(mode);
    sim.cap_ns = PERIOD / 2;
    sim.resolution_ns = variant & 1 ? MS : 1;
    sim.has_one_site = variant & 2;
}

static void assert_dts_are_sane(void)
{
    assert_between(sim.least_dt_ns, MS, PERIOD + MS);
    assert_between(sim.most_dt_ns, PERIOD, 2.3 * PERIOD);
}

static void a_game_that_reads_afresh_keeps_its_speed(void **state)
{
    for (size_t i = 0; i < COUNT_OF(afresh) * VARIANTS; i++) {
        start_variant(i % 3 ? UNCAP_AUTO : UNCAP_NUDGE, (int)(i % VARIANTS));
        play(afresh[i / VARIANTS], 19);
        struct pace_seen seen = play(afresh[i / VARIANTS], 2000);
        assert_between(seen.frame_ns, PERIOD * 0.5 - 20 * US, PERIOD * 0.5 + 20 * US);
        assert_between(seen.speed, 0.999, 1.001);
        assert_int_equal(sim.warped_ns, 0);
        assert_int_equal(sim.method, UNCAP_NUDGE);
        assert_dts_are_sane();
    }
}

static void a_game_that_keeps_the_read_is_warped(void **state)
{
    for (size_t i = 0; i < COUNT_OF(kept) * VARIANTS; i++) {
        start_variant(UNCAP_AUTO, (int)(i % VARIANTS));
        play(kept[i / VARIANTS], 30);
        assert_between(play(kept[i / VARIANTS], 200).speed, 1.98, 2.1);
        assert_int_equal(sim.method, UNCAP_WARP);
        assert_int_equal(sim.limiter.verdict, LOOP_GIVES_DT);
        assert_dts_are_sane();
    }
}

static void nudge_alone_leaves_such_a_game_at_its_limit(void **state)
{
    for (size_t i = 0; i < COUNT_OF(kept) * VARIANTS; i++) {
        start_variant(UNCAP_NUDGE, (int)(i % VARIANTS));
        struct pace_seen seen = play(kept[i / VARIANTS], 300);
        assert_between(seen.frame_ns, PERIOD - MS, PERIOD + 2 * MS);
        assert_between(seen.speed, 0.99, 1.01);
        assert_dts_are_sane();
    }
}

static void a_librarys_reads_do_not_pass_for_the_games(void **state)
{
    for (int phase = 0; phase < 2; phase++) {
        start_variant(UNCAP_AUTO, phase);
        play(keeps_its_read_and_pumps_events, 100);
        assert_int_equal(sim.method, UNCAP_WARP);
        assert_dts_are_sane();
    }
}

static void a_read_that_may_be_kept_never_goes_back(void **state)
{
    start_variant(UNCAP_AUTO, 0);
    play(keeps_its_read_and_counts_frames, 100);
    assert_int_equal(sim.limiter.verdict, LOOP_MAY_GIVE_DT);
    sim.mode = UNCAP_OFF;
    play(keeps_its_read_and_counts_frames, 100);
    assert_dts_are_sane();
}

static void a_profiler_does_not_hide_the_limiter(void **state)
{
    start_variant(UNCAP_AUTO, 0);
    play(profiles_then_spins, 16);
    assert_between(play(profiles_then_spins, 100).frame_ns, PERIOD * 0.5 - MS, PERIOD * 0.5 + MS);
    assert_int_equal(sim.method, UNCAP_NUDGE);
}

static void switching_on_and_off_never_spoils_a_dt(void **state)
{
    uint64_t seed = 13;
    for (size_t i = 0; i < COUNT_OF(afresh) * VARIANTS; i++) {
        start_variant(UNCAP_AUTO, (int)(i % VARIANTS));
        for (int turn = 0; turn < 12; turn++) {
            sim.mode = (enum uncap)random_between(&seed, UNCAP_OFF, UNCAP_NUDGE);
            play(afresh[i / VARIANTS], (int)random_between(&seed, 1, 30));
        }
        sim.mode = UNCAP_OFF;
        play(afresh[i / VARIANTS], 20);
        struct pace_seen seen = play(afresh[i / VARIANTS], 20);
        assert_between(seen.frame_ns, PERIOD - MS, PERIOD + 2 * MS);
        assert_int_equal(sim.warped_ns, 0);
        assert_dts_are_sane();
    }
}

static void starts_over_when_late(void)
{
    int64_t left_ns = sim.deadline_ns - read_at(SITE_BEFORE_LOOP);
    for (int64_t rest_ns = left_ns; rest_ns > 0; rest_ns = sim.deadline_ns - read_at(SITE_LOOP))
        wait_out(WAIT_SLEEP, rest_ns - 2 * MS);
    sim.deadline_ns = (left_ns > 0 ? sim.deadline_ns : read_at(SITE_OTHER_LOOP)) + PERIOD;
    tick(read_at(SITE_DT));
}

static void a_limiter_that_started_over_in_a_hitch_comes_back(void **state)
{
    start_variant(UNCAP_AUTO, 0);
    play(starts_over_when_late, 200);
    assert_true(sim.limiter.nudger.lead_ns > NS_PER_S);
    sim.real_ns += PERIOD * 3 / 2;
    play(starts_over_when_late, 10);
    sim.mode = UNCAP_OFF;
    play(starts_over_when_late, 500);
    assert_between(play(starts_over_when_late, 20).frame_ns, PERIOD - MS, PERIOD + MS);
    assert_dts_are_sane();
}

static void a_new_limiter_is_studied_before_it_is_nudged(void **state)
{
    start_variant(UNCAP_AUTO, 0);
    play(rechecks, 100);
    play(keeps_its_read, 40);
    assert_int_equal(sim.method, UNCAP_WARP);
    assert_dts_are_sane();
}

static void ignores_nudges_now_and_then(void)
{
    while (sim.limiter.frame % 3 == 0 && now().game.ns < sim.last_ns + 3 * PERIOD)
        read_at(SITE_OTHER_LOOP);
    spins();
}

static void a_nudge_that_loses_what_it_has_gained_is_given_up(void **state)
{
    start_variant(UNCAP_AUTO, 0);
    play(spins, 100);
    play(ignores_nudges_now_and_then, 12);
    assert_int_not_equal(sim.limiter.stage, STAGE_NUDGING);
}

static void a_nudge_outlasts_rare_losses(void **state)
{
    start_variant(UNCAP_AUTO, 0);
    play(spins, 100);
    for (int i = 0; i < 20; i++) {
        play(ignores_nudges_now_and_then, 3);
        assert_int_equal(sim.limiter.stage, STAGE_NUDGING);
        play(spins, 9);
    }
}

static uint64_t delay_seed;

static void loses_its_processor_after_the_loop(void)
{
    while (read_at(SITE_LOOP) < sim.last_ns + PERIOD)
        continue;
    sim.real_ns += random_between(&delay_seed, 0, 25 * MS);
    tick(read_at(SITE_LIBRARY));
}

static void a_game_that_a_busy_machine_got_warped_is_studied_again(void **state)
{
    int misjudged = 0;
    delay_seed = 13;
    for (int i = 0; i < 40; i++) {
        start_variant(UNCAP_AUTO, 0);
        play(loses_its_processor_after_the_loop, 50);
        misjudged += sim.limiter.verdict == LOOP_GIVES_DT;
        play(spins, 300);
        assert_between(play(spins, 100).speed, 0.99, 1.01);
    }
    assert_true(misjudged > 0);
}

static void the_skipping_games_need_no_study(void **state)
{
    settle(UNCAP_NUDGE, sleeps_once);
    assert_int_equal(sim.limiter.study.frames, 0);
    settle(UNCAP_NUDGE, sleeps_to_running_deadline);
    assert_int_equal(sim.limiter.study.frames, 0);
}

RUN_TESTS(TEST(a_game_that_reads_afresh_keeps_its_speed),
          TEST(a_game_that_keeps_the_read_is_warped),
          TEST(nudge_alone_leaves_such_a_game_at_its_limit),
          TEST(a_librarys_reads_do_not_pass_for_the_games),
          TEST(a_read_that_may_be_kept_never_goes_back), TEST(a_profiler_does_not_hide_the_limiter),
          TEST(switching_on_and_off_never_spoils_a_dt),
          TEST(a_limiter_that_started_over_in_a_hitch_comes_back),
          TEST(a_new_limiter_is_studied_before_it_is_nudged),
          TEST(a_nudge_that_loses_what_it_has_gained_is_given_up),
          TEST(a_nudge_outlasts_rare_losses),
          TEST(a_game_that_a_busy_machine_got_warped_is_studied_again),
          TEST(the_skipping_games_need_no_study))
