/* The demo's four kinds of tick. */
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

RUN_TESTS(TEST(only_the_frame_locked_runner_follows_the_rate),
          TEST(interpolation_gains_from_more_frames), TEST(a_huge_dt_breaks_the_delta_lane_alone))
