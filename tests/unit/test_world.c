/* The demo's four kinds of tick, and its two kinds of jump. */
#include "demo/jump.h"
#include "demo/world.h"
#include "unit.h"

static struct lane played(enum tick tick, int fps, int frames)
{
    struct lane lane = {.tick = tick, .owed = 0.25 / TICK_RATE};
    for (int i = 0; i < frames; i++)
        lane_advance(&lane, 1.0 / fps);
    return lane;
}

static void only_the_frame_locked_runner_follows_the_rate(void **state)
{
    for (int fps = 20; fps <= 60; fps += 10) {
        for (enum tick tick = 0; tick < TICK_COUNT; tick++) {
            struct lane lane = played(tick, fps, 60 * fps);
            double speed = tick == TICK_FRAME_LOCKED ? fps / 3.0 : 10;
            assert_between(lane_view(&lane).runner / 60, speed - 0.01, speed + 0.01);
            assert_int_equal(lane.state.through_wall, 0);
        }
    }
}

static void interpolation_gains_from_more_frames(void **state)
{
    int poses[TICK_COUNT] = {0};
    for (enum tick tick = TICK_ACCUMULATOR; tick < TICK_COUNT; tick++) {
        struct lane lane = played(tick, 120, 120);
        for (int i = 0; i < 120; i++) {
            double before = lane_view(&lane).arm_phase;
            lane_advance(&lane, 1.0 / 120);
            poses[tick] += lane_view(&lane).arm_phase > before;
        }
    }
    assert_between(poses[TICK_ACCUMULATOR], 29, 31);
    assert_int_equal(poses[TICK_INTERPOLATED], 120);
}

static void a_huge_dt_breaks_the_delta_lane_alone(void **state)
{
    for (int frames = 30; frames < 90; frames++) {
        for (enum tick tick = 0; tick < TICK_COUNT; tick++) {
            struct lane lane = played(tick, 30, frames);
            lane_advance(&lane, 0.25);
            assert_int_equal(lane.state.through_wall > 0, tick == TICK_DELTA);
        }
    }
}

static struct jumper jumped(enum jump_rule rule, int fps, int frames)
{
    struct jumper jumper = {.rule = rule};
    jumper_take_off(&jumper);
    for (int i = 0; i < frames; i++)
        jumper_advance(&jumper, 1.0 / fps);
    return jumper;
}

static void the_exact_jump_is_the_same_at_every_rate(void **state)
{
    for (int tenths = 1; tenths <= 10; tenths++) {
        double height = jumped(JUMP_EXACT, 10, tenths).height;
        assert_true(tenths >= 8 || height > 0.7);
        for (int fps = 20; fps <= 240; fps += 10)
            assert_between(jumped(JUMP_EXACT, fps, tenths * fps / 10).height - height, -1e-9, 1e-9);
    }
    for (int fps = 1; fps <= 240; fps++)
        assert_between(jumped(JUMP_EXACT, fps, fps).peak - JUMP_HEIGHT, -1e-9, 1e-9);
}

static void the_euler_jump_is_lower_at_a_lower_rate(void **state)
{
    assert_between(jumped(JUMP_EULER, 20, 20).peak, 1.745, 1.755);
    assert_between(jumped(JUMP_EULER, 30, 30).peak, 1.83, 1.84);
    assert_between(jumped(JUMP_EULER, 240, 240).peak, 1.975, 1.985);
}

static void a_jumper_takes_off_from_the_ground_alone(void **state)
{
    for (enum jump_rule rule = 0; rule < JUMP_RULE_COUNT; rule++) {
        struct jumper jumper = jumped(rule, 30, 20);
        jumper_take_off(&jumper);
        assert_true(jumper.speed < 0);
        jumper_advance(&jumper, 5);
        assert_true(!jumper.in_air && jumper.height == 0);
        jumper_take_off(&jumper);
        jumper_advance(&jumper, 0); /* A paused clock does not land the jumper. */
        jumper_advance(&jumper, 0.1);
        assert_true(jumper.height > 0.5);
    }
}

RUN_TESTS(TEST(only_the_frame_locked_runner_follows_the_rate),
          TEST(interpolation_gains_from_more_frames), TEST(a_huge_dt_breaks_the_delta_lane_alone),
          TEST(the_exact_jump_is_the_same_at_every_rate),
          TEST(the_euler_jump_is_lower_at_a_lower_rate),
          TEST(a_jumper_takes_off_from_the_ground_alone))
