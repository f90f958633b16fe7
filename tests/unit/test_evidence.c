#include <math.h>

#include "analysis/probe/limit.h"
#include "analysis/probe/match.h"
#include "analysis/probe/motion.h"
#include "analysis/probe/opening.h"
#include "analysis/probe/turns.h"
#include "unit.h"

#define SHOTS 400

/* A cell's brightness, from -1 to 1, when the scene has come this far. */
typedef double scene(int cell, double progress);

static struct shot films[2][SHOTS];

static double waves(int cell, double progress)
{
    return cell < 256 ? sin(cell + progress * (2 + cell % 7)) : 0;
}

/* The same picture four times a second. */
static double gear(int cell, double progress)
{
    return cell < 256 ? sin(cell + progress * 8 * M_PI) : 0;
}

static double ticking(int cell, double progress)
{
    return waves(cell, floor(progress * 25 + 0.01) / 25);
}

static double noise(int cell, double progress)
{
    return cell < 256 ? sin((cell + 1) * progress * 98765.4321) : 0;
}

static double loading(int cell, double progress)
{
    return progress < 3 ? cell > 3000 && cell < 3000 + progress * 20 : waves(cell, progress);
}

static double hastening(int cell, double progress)
{
    return waves(cell, progress * (0.35 + 0.1 * progress));
}

static double blinking(int cell, double progress)
{
    return cell > 2000 ? fmod(progress, 1) < 0.5 : waves(cell, progress) / 10;
}

/* Its progress is `lead` + `speed` times the game time. */
static struct footage shoot(int film, scene *draw, double fps, size_t count, double speed,
                            double lead)
{
    for (size_t i = 0; i < count; i++) {
        struct shot *shot = &films[film][i];
        *shot = (struct shot){.game_ns = (int64_t)((double)i * 1e9 / fps)};
        for (int cell = 0; cell < THUMB_CELLS; cell++)
            shot->thumb.cells[cell] =
                (int16_t)(THUMB_LEVEL * (128 + 100 * draw(cell, lead + speed * (double)i / fps)));
    }
    return (struct footage){films[film], count};
}

static void any_speed_is_found_also_in_a_scene_that_repeats(void **state)
{
    uint64_t seed = 5;
    for (int i = 0; i < 8; i++) {
        scene *draw = i % 2 ? gear : waves;
        double fps = i % 4 < 2 ? 20 : 120;
        double speed = pow(fps / 60, (double)random_between(&seed, 0, 4) / 4);
        struct footage reference = shoot(0, draw, 60, 90, 1, 0);
        struct match match =
            match_run(reference, shoot(1, draw, fps, (size_t)(1.5 * fps), speed, 0));
        assert_between(match.speed / speed, 0.97, 1.03);
        assert_false(match.is_poor);
        if (draw == waves || speed == 1)
            assert_int_equal(isnan(match.drift_s) != 0, speed == 1);
    }
}

static void a_game_that_lost_time_while_it_settled_has_the_right_speed(void **state)
{
    struct footage reference = shoot(0, waves, 60, 120, 1, 0);
    struct footage run = shoot(1, waves, 20, 40, 1, -0.4);
    shoot(1, waves, 20, 20, 0.6, 0);
    struct match match = match_run(reference, run);
    assert_between(match.speed, 0.97, 1.03);
    assert_between(match.drift_s, 0.1, 0.6);
}

static void a_speed_that_changes_within_a_run_is_a_poor_match(void **state)
{
    struct footage reference = shoot(0, waves, 60, 120, 1, 0);
    struct match match = match_run(reference, shoot(1, hastening, 20, 40, 1, 0));
    assert_between(match.speed, 0.4, 0.9);
    assert_true(match.is_poor);
}

/* Dim waves, with sparks beside them or over them that are drawn anew for each frame. */
static struct footage shoot_sparks(int film, double fps, double speed, int first_spark)
{
    struct footage footage = shoot(film, waves, fps, (size_t)(1.5 * fps), speed, 0);
    uint64_t seed = 9;
    for (size_t i = 0; i < footage.count; i++) {
        int16_t *cells = films[film][i].thumb.cells;
        for (int cell = 0; cell < THUMB_CELLS; cell++) {
            int64_t level = cell < first_spark + 512 && cell >= first_spark ? 150 : 0;
            cells[cell] =
                (int16_t)(cells[cell] / 8 + THUMB_LEVEL * random_between(&seed, 0, level));
        }
    }
    return footage;
}

static void sparks_do_not_make_a_scene_frame_locked(void **state)
{
    static const double rates[] = {20, 30, 120, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        double ratio = rates[i] / 60;
        struct footage beside = shoot_sparks(0, 60, 1, 1000);
        struct match timed = match_run(beside, shoot_sparks(1, rates[i], 1, 1000));
        struct match locked = match_run(beside, shoot_sparks(1, rates[i], ratio, 1000));
        assert_between(timed.speed, 0.97, 1.03);
        assert_between(locked.speed / ratio, 0.97, 1.03);
        assert_false(timed.is_poor || locked.is_poor);
        struct footage over = shoot_sparks(0, 60, 1, 0);
        assert_true(match_run(over, shoot_sparks(1, rates[i], 1, 0)).is_poor);
        assert_false(match_run(over, shoot_sparks(1, rates[i], ratio, 0)).is_poor);
    }
}

static void unrelated_runs_have_no_speed(void **state)
{
    struct footage reference = shoot(0, noise, 60, 60, 1, 0);
    struct footage run = shoot(1, noise, 30, 30, 1, 0.123456);
    assert_true(isnan(match_run(reference, run).speed));
    assert_int_equal(match_control(reference, run), RUNS_DIFFER);
    assert_int_equal(match_control(reference, reference), RUNS_IDENTICAL);
}

static void only_a_scene_that_ticks_has_a_tick_rate(void **state)
{
    assert_between(match_tick_rate(shoot(0, ticking, 240, 400, 1, 0)), 24.5, 25.5);
    assert_true(isnan(match_tick_rate(shoot(0, waves, 240, 400, 1, 0))));
}

static void motion_gives_the_speed_within_one_run(void **state)
{
    static const double cases[][2] = {{20, 1}, {20, 1 / 3.0}, {240, 1}, {240, 4}, {120, 1.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct motion reference = {0};
        struct motion motion = {0};
        double fps = cases[i][0];
        for (int round = 0; round < 4; round++) {
            motion_add(&reference, shoot(0, waves, 60, motion_take_frames(60, 60), 1, round));
            motion_add(&motion,
                       shoot(1, waves, fps, motion_take_frames(fps, 60), cases[i][1], round + 0.5));
        }
        assert_between(motion_speed(&reference, &motion) / cases[i][1], 0.9, 1.1);
    }
    assert_true(isnan(motion_speed(&(struct motion){0}, &(struct motion){0})));
}

/* The take after the turn is kept in the second half of the first film. */
static void add_turn(struct turns *turns, double pace_before, double pace, double pace_after)
{
    size_t frames = motion_take_frames(60, 60);
    shoot(0, waves, 60, 2 * frames, pace_after, 2);
    turns_add(turns, &(struct motion){0}, shoot(0, waves, 60, frames, pace_before, 0),
              shoot(1, waves, 120, motion_take_frames(120, 60), pace, 1),
              (struct footage){films[0] + frames, frames});
}

static void a_turn_is_measured_against_its_neighbours_if_they_are_alike(void **state)
{
    static struct turns turns;
    add_turn(&turns, 0.2, 0.2, 0.2);
    add_turn(&turns, 1, 1, 1);
    add_turn(&turns, 0.2, 1, 1);
    add_turn(&turns, 1, 0, 0);
    assert_true(turns.count == 2 && isnan(turns_speed(&turns)));
    add_turn(&turns, 2, 2, 2);
    assert_between(turns_speed(&turns), 0.9, 1.1);
}

static void the_opening_ends_after_loading_but_not_after_each_blink(void **state)
{
    struct opening opening = opening_find(shoot(0, loading, 60, SHOTS, 1, 0), 2);
    assert_true(opening.moves && opening.is_settled);
    assert_between(opening.end, 180, 220);
    assert_false(opening_find(shoot(0, loading, 60, 200, 1, 0), 2).is_settled);
    assert_between(opening_find(shoot(0, blinking, 60, SHOTS, 1, 0), 2).end, 0, 60);
    assert_false(opening_find(shoot(0, waves, 60, SHOTS, 0, 0), 2).moves);
}

static bool moves_with_jump(double speed, size_t shots_after)
{
    struct footage footage = shoot(0, waves, 60, SHOTS, speed, 0);
    for (size_t i = SHOTS - 1 - shots_after; i < SHOTS; i++)
        films[0][i].thumb = (struct thumb){0};
    struct opening opening = opening_find(footage, 2);
    assert_false(opening.is_settled);
    return opening.moves;
}

static void a_jump_in_the_last_shots_does_not_make_a_scene_static(void **state)
{
    for (size_t shots_after = 0; shots_after < 4; shots_after++) {
        assert_true(moves_with_jump(1, shots_after));
        assert_false(moves_with_jump(0, shots_after));
    }
    assert_false(moves_with_jump(1, 60));
}

static void a_limit_is_the_slower_of_waits_and_a_swap_interval(void **state)
{
    struct footage unheld = shoot(0, waves, 1000, 30, 0, 0);
    struct footage held = shoot(1, waves, 50, 30, 0, 0);
    for (size_t i = 0; i < held.count; i++)
        films[1][i].waited_ns = 20 * MS;
    assert_int_equal(limit_find(unheld, unheld, 0).kind, LIMIT_NONE);
    assert_true(isnan(limit_find(unheld, unheld, 1).fps));
    assert_between(limit_find(held, unheld, 2).fps, 30, 30);
    assert_between(limit_find(held, unheld, 1).fps, 49.99, 50.01);
    assert_true(limit_find(held, held, 0).rechecks && !limit_find(held, unheld, 0).rechecks);
}

static double rate_with(int pause_ms, int late_pause_ms, int work_ms)
{
    struct footage late = shoot(0, waves, 40, 26, 0, 0);
    for (size_t i = 0; i < late.count; i++) {
        films[0][i].waited_ns = late_pause_ms * MS;
        films[0][i].real_ns = (int64_t)i * work_ms * MS;
    }
    struct limit limit = {.kind = LIMIT_SLEEP, .fps = 1000.0 / pause_ms};
    return limit_allow_for_work(limit, late).fps;
}

static void a_fixed_pause_that_is_only_part_of_a_frame_is_no_limit_by_itself(void **state)
{
    assert_true(isnan(rate_with(13, 13, 7)));
    assert_between(rate_with(10, 10, 0), 100, 100);
    assert_between(rate_with(16, 16, 4), 62.5, 62.5);
    assert_true(isnan(rate_with(8, 8, 40)));
    assert_between(rate_with(20, 20, 9), 50, 50);
    assert_between(rate_with(8, 0, 4), 125, 125);
}

static void sound_that_lets_frames_through_in_bursts_is_a_limit(void **state)
{
    struct footage bursts = shoot(0, waves, 1000, 240, 0, 0);
    for (size_t i = 0; i < bursts.count; i++) {
        films[0][i].real_ns = (int64_t)(i / 3) * 50 * MS;
        films[0][i].wait_kinds = i % 3 ? 0 : WAITED_FOR_SOUND;
    }
    struct limit limit = limit_find(bursts, bursts, 1);
    assert_int_equal(limit.kind, LIMIT_SOUND);
    assert_between(limit.fps, 59.9, 60.1);
    for (size_t i = 0; i < bursts.count; i++)
        films[0][i].wait_kinds = i % 20 ? 0 : WAITED_FOR_SOUND;
    assert_int_equal(limit_find(bursts, bursts, 0).kind, LIMIT_NONE);
}

RUN_TESTS(TEST(any_speed_is_found_also_in_a_scene_that_repeats),
          TEST(a_game_that_lost_time_while_it_settled_has_the_right_speed),
          TEST(a_speed_that_changes_within_a_run_is_a_poor_match),
          TEST(a_turn_is_measured_against_its_neighbours_if_they_are_alike),
          TEST(a_fixed_pause_that_is_only_part_of_a_frame_is_no_limit_by_itself),
          TEST(sparks_do_not_make_a_scene_frame_locked), TEST(unrelated_runs_have_no_speed),
          TEST(only_a_scene_that_ticks_has_a_tick_rate),
          TEST(motion_gives_the_speed_within_one_run),
          TEST(the_opening_ends_after_loading_but_not_after_each_blink),
          TEST(a_jump_in_the_last_shots_does_not_make_a_scene_static),
          TEST(a_limit_is_the_slower_of_waits_and_a_swap_interval),
          TEST(sound_that_lets_frames_through_in_bursts_is_a_limit))
