/* Where runs with the same input part, on drawn thumbnails. */
#include <math.h>

#include "analysis/probe/parting.h"
#include "analysis/probe/physics_findings.h"
#include "unit.h"

#define CELL_PIXELS 5
#define SECONDS 2

/* A box of 20 pixels jumps at 0.5 s, and is back on the ground 0.7 s later. */
struct jump {
    double fps;
    double peak; /* in pixels */
    double late_s;
    double x;
    bool has_counter;
};

static double overlap(double from, double size, int cell)
{
    return fmax(fmin(from + size, (cell + 1) * CELL_PIXELS) - fmax(from, cell * CELL_PIXELS), 0) /
           CELL_PIXELS;
}

static struct footage film(struct shot *shots, struct jump jump)
{
    size_t count = (size_t)(SECONDS * jump.fps);
    for (size_t n = 0; n < count; n++) {
        double phase = ((double)n / jump.fps - 0.5 - jump.late_s) / 0.7;
        double top = 200 - fmax(4 * phase * (1 - phase), 0) * jump.peak;
        shots[n].game_ns = (int64_t)((double)n / jump.fps * 1e9);
        for (int i = 0; i < THUMB_CELLS; i++)
            shots[n].thumb.cells[i] =
                (int16_t)(200 * THUMB_LEVEL * overlap(100 + jump.x, 20, i % THUMB_WIDTH) *
                          overlap(top, 20, i / THUMB_WIDTH));
        for (int i = 0; i < 4 * jump.has_counter; i++)
            shots[n].thumb.cells[60 + i] = 255 * THUMB_LEVEL;
    }
    return (struct footage){shots, count};
}

static struct parting_rule rule;

static struct parting compare(struct jump jump)
{
    static struct shot reference[SECONDS * 60];
    static struct shot run[SECONDS * 120];
    rule.references[0] = film(reference, (struct jump){.fps = 60, .peak = 150});
    return parting_find(&rule, film(run, jump), jump.fps);
}

static void start(void)
{
    rule = (struct parting_rule){.reference_count = 1,
                                 .reference_fps = 60,
                                 .cell_width = CELL_PIXELS,
                                 .cell_height = CELL_PIXELS};
}

static void a_frame_or_a_pixel_is_no_difference(void **state)
{
    start();
    for (int frames = -1; frames <= 1; frames++) {
        assert_true(isnan(compare((struct jump){20, 150, frames / 20.0, frames, false}).from_s));
        assert_true(isnan(compare((struct jump){120, 150, frames / 60.0, frames, false}).from_s));
    }
}

static void another_height_is_found_near_the_peak_and_measured(void **state)
{
    start();
    for (int more = -12; more <= 12; more += 24) {
        for (int fps = 20; fps <= 120; fps += 100) {
            struct parting parting = compare((struct jump){.fps = fps, .peak = 150 + more});
            assert_true(parting.from_s > 0.5 && parting.from_s < 0.85);
            assert_true(parting.seconds > 0 && parting.seconds < 0.7);
            assert_float_equal(parting.pixels, 12, 2);
        }
    }
}

static void ignored_cells_hide_a_counter_but_not_the_jump(void **state)
{
    start();
    struct parting counter = compare((struct jump){.fps = 30, .peak = 150, .has_counter = true});
    assert_true(counter.from_s < 0.2);
    parting_ignore(&rule, &counter.cells);
    assert_true(isnan(compare((struct jump){.fps = 30, .peak = 150, .has_counter = true}).from_s));
    assert_true(compare((struct jump){.fps = 30, .peak = 135, .has_counter = true}).from_s > 0.5);
    assert_float_equal(parting_ignored_share(&rule), 0, 0);
}

static void no_rate_at_or_above_one_that_differs_is_safe(void **state)
{
    struct physics physics = {.rate_count = 5,
                              .rates = {{.fps = 20, .outcome = PHYSICS_DIFFERS},
                                        {.fps = 60},
                                        {.fps = 90, .outcome = PHYSICS_SAME},
                                        {.fps = 125, .outcome = PHYSICS_DIFFERS},
                                        {.fps = 240, .outcome = PHYSICS_SAME}}};
    assert_float_equal(physics_safe_fps(&physics, 60), 90, 0);
    physics.rates[2].outcome = PHYSICS_UNKNOWN;
    assert_float_equal(physics_safe_fps(&physics, 60), 60, 0);
    assert_true(isinf(physics_safe_fps(&(struct physics){0}, 60)));
}

RUN_TESTS(TEST(a_frame_or_a_pixel_is_no_difference),
          TEST(another_height_is_found_near_the_peak_and_measured),
          TEST(ignored_cells_hide_a_counter_but_not_the_jump),
          TEST(no_rate_at_or_above_one_that_differs_is_safe))
