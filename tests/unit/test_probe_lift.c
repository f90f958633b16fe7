#include "time/probe_lift.h"
#include "unit.h"

#define PERIOD (33 * MS)
#define STEP (8 * MS)
/* The probe's clock gives a spin its time after this many reads. */
#define SPIN_READS 5000

enum game {
    COUNTS_AFRESH,
    KEEPS_DEADLINE,
    TAKES_DT_FROM_LIMITER,
};

static struct probe_lift lift;
static struct limiter limiter;
static enum game game;
static uint64_t noise;
static int64_t real_ns;
static int64_t game_ns;
static int64_t deadline_ns;
static int64_t last_ns;

/* With noise, the machine stalls at random between reads. */
static int64_t read_at(uintptr_t site)
{
    real_ns += noise && random_between(&noise, 0, 9) == 0 ? MS : 50;
    struct clock_read read = {.now = {.real = {real_ns}, .game = {game_ns}, .speed = 1},
                              .site = {(void *)site, (void *)0x1000}};
    struct nudge nudge = probe_lift_read(&lift, &limiter.nudger, &read);
    game_ns += nudge.nap_ns;
    return read.now.game.ns + nudge.lead_ns;
}

/* Plays a frame, and returns its dt. */
static int64_t play(enum lift_plan plan, int64_t step_ns)
{
    int64_t start_ns = game_ns;
    int64_t now_ns;
    probe_lift_begin_frame(&lift, &limiter, plan, (struct game_time){game_ns});
    read_at(1);
    for (int reads = 0; (now_ns = read_at(2)) < deadline_ns; reads++)
        game_ns += reads > SPIN_READS ? 25 * US : 0;
    if (game != TAKES_DT_FROM_LIMITER)
        now_ns = read_at(3);
    deadline_ns = (game == KEEPS_DEADLINE ? deadline_ns : now_ns) + PERIOD;
    int64_t dt_ns = now_ns - last_ns;
    last_ns = now_ns;

    probe_lift_handover(&lift);
    game_ns += probe_lift_end_frame(&lift, game_ns - start_ns);
    game_ns = max64(game_ns, start_ns + step_ns);
    probe_lift_stepped(&lift, &limiter.nudger, game_ns - start_ns, (struct game_time){game_ns});
    return dt_ns;
}

static void start(enum game kind, uint64_t seed)
{
    lift = (struct probe_lift){0};
    limiter = (struct limiter){0};
    game = kind;
    noise = seed;
    real_ns = game_ns = last_ns = deadline_ns = 100 * NS_PER_S;
}

static enum verdict_on_loop finish_study(void)
{
    for (int i = 0; i < 24 && lift.verdict == LOOP_UNDECIDED; i++)
        assert_between(play(LIFT_STUDY, MS), 0, 3 * PERIOD);
    return lift.verdict;
}

static enum verdict_on_loop study(enum game kind, uint64_t seed)
{
    start(kind, seed);
    return finish_study();
}

static void a_nudged_game_gets_the_step_as_its_dt(void **state)
{
    for (enum game kind = COUNTS_AFRESH; kind <= KEEPS_DEADLINE; kind++) {
        assert_int_equal(study(kind, 0), LOOP_CAN_BE_NUDGED);
        play(LIFT_NUDGE, STEP);
        for (int i = 0; i < 500; i++)
            assert_int_equal(play(LIFT_NUDGE, STEP), STEP);
    }
}

static void a_study_ends_at_the_same_time_under_any_load(void **state)
{
    for (enum game kind = COUNTS_AFRESH; kind <= TAKES_DT_FROM_LIMITER; kind++) {
        enum verdict_on_loop verdict = study(kind, 0);
        int64_t quiet_ns = game_ns;
        for (uint64_t seed = 1; seed < 20; seed++) {
            assert_int_equal(study(kind, seed), verdict);
            assert_int_equal(game_ns, quiet_ns);
        }
    }
}

static void a_study_starts_again_when_the_beat_changes(void **state)
{
    start(COUNTS_AFRESH, 0);
    for (int i = 0; i < 3; i++)
        play(LIFT_STUDY, MS);
    assert_true(lift.is_studying);
    /* No frame ends while the beat is lost, so the lead grows until the study has failed. */
    lift.study.lead_ns = lift.study.lead_max_ns + 1;
    probe_lift_change_beat(&lift);
    play(LIFT_STUDY, MS);
    assert_int_equal(finish_study(), LOOP_CAN_BE_NUDGED);
}

static void a_game_that_takes_its_dt_from_the_limiter_is_not_nudged(void **state)
{
    assert_int_equal(study(TAKES_DT_FROM_LIMITER, 0), LOOP_GIVES_DT);
    play(LIFT_NUDGE, STEP);
    assert_between(play(LIFT_NUDGE, STEP), PERIOD, PERIOD + MS);
}

static void a_deadline_that_is_ahead_keeps_its_rate_and_can_be_caught_up(void **state)
{
    study(KEEPS_DEADLINE, 0);
    for (int i = 0; i < 100; i++)
        play(LIFT_NUDGE, STEP);
    int64_t before_ns = game_ns;
    for (int i = 0; i < 50; i++)
        assert_between(play(LIFT_NONE, MS), 0, 2 * PERIOD);
    assert_between(game_ns - before_ns, 49 * PERIOD, 51 * PERIOD);
    assert_true(deadline_ns > game_ns + 2 * NS_PER_S);

    for (int i = 0; i < 80; i++)
        assert_between(play(LIFT_REPAY, 2 * PERIOD), 0, 2 * PERIOD);
    assert_true(deadline_ns < game_ns + PERIOD && !nudger_is_ahead(&limiter.nudger));
}

RUN_TESTS(TEST(a_nudged_game_gets_the_step_as_its_dt),
          TEST(a_study_ends_at_the_same_time_under_any_load),
          TEST(a_study_starts_again_when_the_beat_changes),
          TEST(a_game_that_takes_its_dt_from_the_limiter_is_not_nudged),
          TEST(a_deadline_that_is_ahead_keeps_its_rate_and_can_be_caught_up))
