#include <math.h>

#include "analysis/probe/estimate.h"
#include "unit.h"

#define RATES 5
#define TURNS 8

static const double rates[RATES] = {20, 30, 60, 120, 240};
static const double right[RATES] = {1, 1, 1, 1, 1};
static const double locked[RATES] = {1 / 3.0, 0.5, 1, 2, 4};

static struct estimate estimate;
static struct findings findings;
static uint64_t seed;

/* Each turn is off by up to the factor `noise`. */
static void fill(struct turns *turns, double fps, double speed, int count, double noise)
{
    *turns =
        (struct turns){.count = count, .pooled = {.frames = fps, .seconds = 1, .changes = fps}};
    for (int i = 0; i < count; i++)
        turns->speeds[i] = speed * pow(noise, (double)random_between(&seed, -100, 100) / 100);
}

static void play(const double speeds[RATES], int count, double noise)
{
    estimate = (struct estimate){.reference = {.frames = 60, .seconds = 1, .changes = 60}};
    findings = findings_new(rates, RATES);
    findings.limit = (struct limit){.kind = LIMIT_SLEEP, .fps = 60};
    for (int i = 0; i < RATES; i++)
        fill(&estimate.quick[i], rates[i], speeds[i], count, noise);
    fill(&estimate.stalled, 60, 1, count, noise);
    fill(&estimate.lasting, 20, 1, TURNS_MIN, noise);
}

static enum verdict judge(void)
{
    estimate.reference.frames = findings.limit.fps;
    estimate_judge(&estimate, &findings);
    verdict_reach(&findings);
    return findings.verdict;
}

static void turns_that_agree_give_a_verdict(void **state)
{
    play(right, TURNS, 1.1);
    assert_int_equal(judge(), VERDICT_TIME_BASED);
    play(locked, TURNS, 1.1);
    assert_int_equal(judge(), VERDICT_FRAME_LOCKED);
    play((double[]){1, 1, 1, 2, 4}, TURNS, 1.1);
    assert_int_equal(judge(), VERDICT_MIXED);
}

static void a_few_wild_turns_do_not_move_a_speed(void **state)
{
    play(right, TURNS, 1);
    estimate.quick[4].speeds[0] = estimate.quick[4].speeds[1] = 9;
    assert_int_equal(judge(), VERDICT_TIME_BASED);
    assert_true(findings.rates[4].speed == 1);
}

static void too_few_turns_or_scattered_ones_give_none(void **state)
{
    play(right, TURNS_MIN - 1, 1);
    assert_int_equal(judge(), VERDICT_INCONCLUSIVE);
    play(right, TURNS, 1);
    for (int i = 0; i < RATES * TURNS; i++)
        estimate.quick[i / TURNS].speeds[i % TURNS] = i % 2 ? 0.6 : 1.7;
    assert_int_equal(judge(), VERDICT_INCONCLUSIVE);
    assert_int_equal(findings.doubt, DOUBT_UNSTEADY);
}

/* A player who keeps changing pace puts each turn off by up to a factor of two. */
static void chance_hardly_ever_gives_a_wrong_verdict(void **state)
{
    int wrong = 0;
    int told = 0;
    seed = 1;
    for (int i = 0; i < 2000; i++) {
        play(i % 2 ? locked : right, TURNS_MIN + i / 2 % 10, 2);
        enum verdict verdict = judge();
        told += verdict != VERDICT_INCONCLUSIVE;
        wrong += verdict && verdict != (i % 2 ? VERDICT_FRAME_LOCKED : VERDICT_TIME_BASED);
    }
    assert_between(told, 50, 2000);
    assert_between(wrong, 0, 5);
}

static void the_low_rates_alone_do_not_vouch_for_the_high_ones(void **state)
{
    play(right, TURNS, 1);
    estimate.quick[3].count = estimate.quick[4].count = 0;
    assert_int_equal(judge(), VERDICT_INCONCLUSIVE);
}

static void a_rate_near_the_reference_need_only_lean_to_the_verdict(void **state)
{
    play((double[]){0.9, 1, 1, 1, 1}, TURNS, 1);
    findings.limit.fps = 30;
    assert_int_equal(judge(), VERDICT_TIME_BASED);
    play((double[]){0.9, 1, 2, 4, 8}, TURNS, 1);
    findings.limit.fps = 30;
    assert_int_equal(judge(), VERDICT_INCONCLUSIVE);
}

static void a_speed_on_which_turns_disagree_is_hidden(void **state)
{
    play(right, TURNS, 1);
    for (int i = 0; i < TURNS; i++)
        estimate.quick[4].speeds[i] = i % 2 ? 0.6 : 1.7;
    assert_int_equal(judge(), VERDICT_TIME_BASED);
    assert_true(isnan(findings.rates[4].speed) && findings.suggest_fps == 120);
}

static void motion_from_a_mouse_is_not_taken_for_a_frame_lock(void **state)
{
    play(locked, TURNS, 1);
    fill(&estimate.stalled, 60, 1.6, TURNS, 1);
    assert_int_equal(judge(), VERDICT_INCONCLUSIVE);
}

static void settle(double low_speed, double high_speed)
{
    fill(&estimate.settled[0], 20, low_speed, TURNS_MIN, 1.05);
    fill(&estimate.settled[3], 120, high_speed, TURNS_MIN, 1.05);
}

static void a_game_that_gains_in_a_long_take_is_judged_by_settled_turns(void **state)
{
    play(locked, TURNS, 1);
    fill(&estimate.lasting, 20, 2.5, TURNS_MIN, 1);
    assert_int_equal(judge(), VERDICT_INCONCLUSIVE);
    assert_int_equal(findings.doubt, DOUBT_ADAPTS);
    settle(0.6, 1.3);
    assert_int_equal(judge(), VERDICT_INCONCLUSIVE);
    settle(1 / 3.0, 2);
    assert_int_equal(judge(), VERDICT_FRAME_LOCKED);
    settle(1, 1);
    assert_int_equal(judge(), VERDICT_TIME_BASED);
    assert_true(findings.adapts && isnan(findings.rates[4].speed));
}

static void running_fast_under_a_nudge_does_not_make_a_game_mixed(void **state)
{
    const struct limit nudged = {LIMIT_SLEEP, 60, true, LOOP_CAN_BE_NUDGED, 0};
    play((double[]){1, 1, 1, 2, 4}, TURNS, 1.1);
    findings.limit = nudged;
    assert_int_equal(judge(), VERDICT_TIME_BASED);
    assert_true(findings.suggest_fps == 60 && findings.suggest_uncap == UNCAP_OFF);
    play(locked, TURNS, 1.1);
    findings.limit = nudged;
    assert_int_equal(judge(), VERDICT_FRAME_LOCKED);
}

RUN_TESTS(TEST(turns_that_agree_give_a_verdict), TEST(a_few_wild_turns_do_not_move_a_speed),
          TEST(too_few_turns_or_scattered_ones_give_none),
          TEST(chance_hardly_ever_gives_a_wrong_verdict),
          TEST(the_low_rates_alone_do_not_vouch_for_the_high_ones),
          TEST(a_rate_near_the_reference_need_only_lean_to_the_verdict),
          TEST(a_speed_on_which_turns_disagree_is_hidden),
          TEST(motion_from_a_mouse_is_not_taken_for_a_frame_lock),
          TEST(a_game_that_gains_in_a_long_take_is_judged_by_settled_turns),
          TEST(running_fast_under_a_nudge_does_not_make_a_game_mixed))
