#include <math.h>

#include "analysis/probe/round_rate.h"
#include "analysis/probe/verdict.h"
#include "unit.h"

#define RATES 5

static struct findings findings;

static enum verdict judge(enum method method, double limit_fps, const double speeds[RATES])
{
    findings = findings_new((double[]){20, 30, 60, 120, 240}, RATES);
    findings.limit =
        (struct limit){.kind = isnan(limit_fps) ? LIMIT_NONE : LIMIT_SLEEP, .fps = limit_fps};
    findings.method = method;
    for (int i = 0; i < RATES; i++)
        findings.rates[i].speed = speeds[i];
    verdict_reach(&findings);
    return findings.verdict;
}

static void the_three_kinds_and_their_launch_lines(void **state)
{
    assert_int_equal(judge(METHOD_MATCH, 30, (double[]){0.67, 1, 2, 4, 8}), VERDICT_FRAME_LOCKED);
    assert_true(findings.suggest_fps == 30 && !findings.suggest_uncap);
    assert_int_equal(judge(METHOD_MATCH, 30, (double[]){1, 1, 0.96, 1, 1}), VERDICT_TIME_BASED);
    assert_true(findings.suggest_fps == 240 && findings.suggest_uncap == UNCAP_SKIP);
    assert_int_equal(judge(METHOD_MATCH, 62.5, (double[]){0.96, 0.96, 0.96, 1.92, 3.84}),
                     VERDICT_MIXED);
    assert_true(findings.right_from_fps == 20 && findings.right_to_fps == 62.5);
    assert_true(findings.suggest_fps == 62.5 && !findings.suggest_uncap);
}

static enum verdict judge_behind(enum verdict_on_loop loop, const double speeds[RATES])
{
    judge(METHOD_MATCH, 30, speeds);
    findings.limit = (struct limit){LIMIT_SPIN, 29.97, true, loop, 0};
    verdict_reach(&findings);
    return findings.verdict;
}

static void a_method_that_hurries_the_game_is_neither_suggested_nor_held_against_it(void **state)
{
    const double fast_above[] = {1, 1, 2, 4, 8};
    assert_int_equal(judge_behind(LOOP_MAY_GIVE_DT, (double[]){1, 1, 1, 1, 1}), VERDICT_TIME_BASED);
    assert_true(findings.suggest_fps == 240 && findings.suggest_uncap == UNCAP_NUDGE);
    assert_int_equal(judge_behind(LOOP_MAY_GIVE_DT, fast_above), VERDICT_TIME_BASED);
    assert_true(findings.suggest_fps == 30 && findings.suggest_uncap == UNCAP_OFF);
    assert_int_equal(judge_behind(LOOP_CAN_BE_NUDGED, fast_above), VERDICT_TIME_BASED);
    assert_true(findings.suggest_fps == 30 && findings.suggest_uncap == UNCAP_OFF);

    assert_int_equal(judge_behind(LOOP_GIVES_DT, (double[]){1, 1, NAN, NAN, NAN}),
                     VERDICT_TIME_BASED);
    assert_true(findings.suggest_fps == 30 && findings.suggest_uncap == UNCAP_OFF);
    assert_between(findings.rates[3].speed, 3.99, 4.01);
    assert_int_equal(judge_behind(LOOP_GIVES_DT, (double[]){0.67, 1, NAN, NAN, NAN}),
                     VERDICT_FRAME_LOCKED);
}

static void a_clamp_shows_where_the_range_ends(void **state)
{
    assert_int_equal(judge(METHOD_MATCH, NAN, (double[]){0.8, 1, 1, 1.2, 2.4}), VERDICT_MIXED);
    assert_between(findings.right_from_fps, 24.99, 25.01);
    assert_between(findings.right_to_fps, 99.99, 100.01);
}

static void the_reference_alone_proves_nothing(void **state)
{
    assert_int_equal(judge(METHOD_MATCH, 30, (double[]){NAN, 1, NAN, NAN, NAN}),
                     VERDICT_INCONCLUSIVE);
    assert_true(findings.doubt == DOUBT_UNCLEAR && isnan(findings.suggest_fps));
}

static void rough_speeds_are_allowed_their_noise_but_not_guessed_at(void **state)
{
    assert_int_equal(judge(METHOD_MOTION, NAN, (double[]){0.8, 1.2, 1, 1.25, 0.8}),
                     VERDICT_TIME_BASED);
    assert_int_equal(judge(METHOD_MOTION, NAN, (double[]){0.4, 0.45, 1, 1.7, 4.6}),
                     VERDICT_FRAME_LOCKED);
    assert_int_equal(judge(METHOD_MOTION, NAN, (double[]){0.58, 0.707, 1, 1.414, 2}),
                     VERDICT_INCONCLUSIVE);
}

static void a_rough_speed_beside_the_reference_tells_nothing(void **state)
{
    assert_int_equal(judge(METHOD_MOTION, 50, (double[]){0.45, 0.5, 0.99, 2.56, 4.37}),
                     VERDICT_FRAME_LOCKED);
}

static void a_rough_speed_that_is_far_off_is_not_called_right(void **state)
{
    assert_int_equal(judge(METHOD_MOTION, NAN, (double[]){0.66, 1, 1, 1, 1}), VERDICT_MIXED);
    assert_int_equal(judge(METHOD_MOTION, NAN, (double[]){1, 1, 1, 0.66, 0}), VERDICT_MIXED);
    assert_true(findings.suggest_fps == 60);
}

static void a_rough_speed_that_does_not_bear_out_the_verdict_is_hidden(void **state)
{
    assert_int_equal(judge(METHOD_MOTION, 50, (double[]){1.7, 1, 1.7, 1, 1.4}), VERDICT_TIME_BASED);
    assert_true(isnan(findings.rates[0].speed) && isnan(findings.rates[2].speed));
    assert_true(isnan(findings.rates[4].speed) && findings.rates[3].speed == 1);
    assert_true(findings.right_from_fps == 30 && findings.right_to_fps == 120);
}

static void speeds_that_no_tick_could_produce_are_inconclusive(void **state)
{
    assert_int_equal(judge(METHOD_MATCH, NAN, (double[]){2.5, 2.3, 1, 4.9, 9.8}),
                     VERDICT_INCONCLUSIVE);
    assert_true(findings.doubt == DOUBT_MISMATCH && isnan(findings.suggest_fps));
    assert_int_equal(judge(METHOD_MATCH, NAN, (double[]){1.17, 1, 1, 1, 0}), VERDICT_MIXED);
}

static void drift_counts_only_if_control_runs_were_identical(void **state)
{
    judge(METHOD_MATCH, NAN, (double[]){1, 1, 1, 1, 1});
    findings.rates[0].drift_s = 2;
    findings.rates[4].drift_s = 1;
    findings.control = RUNS_ALIKE;
    verdict_reach(&findings);
    assert_null(findings.drift);
    findings.control = RUNS_IDENTICAL;
    verdict_reach(&findings);
    assert_ptr_equal(findings.drift, &findings.rates[4]);
    assert_true(findings.suggest_fps == 60);
}

static void a_rate_is_added_only_if_none_can_tell(void **state)
{
    findings = findings_new((double[]){30, 60}, 2);
    findings.limit = (struct limit){.kind = LIMIT_SLEEP, .fps = 30};
    findings_plan(&findings);
    assert_int_equal(findings.rate_count, 2);
    findings.limit.rechecks = true;
    findings_plan(&findings);
    assert_true(findings.rate_count == 3 && findings.rates[0].fps == 18);
}

static void measured_rates_become_those_that_were_meant(void **state)
{
    static const double cases[][2] = {
        {1000.0 / 33, 30},
        {1000.0 / 34, 30},
        {1000.0 / 17, 60},
        {1000.0 / 7, 144},
        {1000.0 / 41, 24},
        {29.9, 30},
        {59.88, 60},
        {60.002, 60},
        {60000.0 / 1001, 59.94},
        {1000.0 / 16, 62.5},
        {30000.0 / 1001, 29.97},
        {1000.0 / 15, 66.7},
        {1000.0 / 30, 33.3},
        {1000.0 / 8, 125},
        {124.8, 125},
        {59.1, 59.1},
        {0.5, 0.5},
        {5000, 5000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_between(round_rate(cases[i][0]), cases[i][1] - 1e-9, cases[i][1] + 1e-9);
}

static void a_launch_line_rounds_a_measured_rate_but_not_the_users(void **state)
{
    judge(METHOD_MATCH, 1000.0 / 33, (double[]){0.66, 0.99, 1.98, 3.96, 7.92});
    assert_true(findings.suggest_fps == 30 && !findings.suggest_uncap);
    judge(METHOD_MATCH, 30, (double[]){1, 1, 1, 1, 1});
    findings.rates[4].fps = 239;
    verdict_reach(&findings);
    assert_true(findings.suggest_fps == 239);
}

RUN_TESTS(TEST(measured_rates_become_those_that_were_meant),
          TEST(a_launch_line_rounds_a_measured_rate_but_not_the_users),
          TEST(the_three_kinds_and_their_launch_lines),
          TEST(a_method_that_hurries_the_game_is_neither_suggested_nor_held_against_it),
          TEST(a_clamp_shows_where_the_range_ends), TEST(the_reference_alone_proves_nothing),
          TEST(rough_speeds_are_allowed_their_noise_but_not_guessed_at),
          TEST(a_rough_speed_beside_the_reference_tells_nothing),
          TEST(a_rough_speed_that_is_far_off_is_not_called_right),
          TEST(a_rough_speed_that_does_not_bear_out_the_verdict_is_hidden),
          TEST(speeds_that_no_tick_could_produce_are_inconclusive),
          TEST(drift_counts_only_if_control_runs_were_identical),
          TEST(a_rate_is_added_only_if_none_can_tell))
