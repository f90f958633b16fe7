#include <math.h>

#include "analysis/frames/histogram.h"
#include "analysis/frames/percentile.h"
#include "analysis/frames/plot.h"
#include "unit.h"

#define FRAMES 3000

static double ms[FRAMES];

/* Makes a short or a long run, with few or many distinct lengths, and copies those into `ms`. */
static struct frames random_frames(uint64_t *seed, int round)
{
    static struct frame list[FRAMES];
    size_t count = (size_t)random_between(seed, 1, round % 3 ? 40 : FRAMES);
    for (size_t i = 0; i < count; i++) {
        list[i].ms = ms[i] =
            round % 5 ? (double)random_between(seed, 1, 1 + round % 7 * round) : 1.0 + (double)i;
    }
    return (struct frames){.list = list, .count = count};
}

static void percentiles_lie_between_the_nearest_values(void **state)
{
    double values[] = {40, 10, 80, 20, 10};
    percentile_sort(values, COUNT_OF(values));
    assert_true(percentile_of(values, 5, 0) == 10);
    assert_true(percentile_of(values, 5, 0.5) == 20);
    assert_true(percentile_of(values, 5, 0.875) == 60);
    assert_true(percentile_of(values, 5, 1) == 80);
    assert_true(percentile_of(values, 1, 0.99) == 10);
    assert_true(isnan(percentile_of(values, 0, 0.5)));
}

/* The kept frames are in order, and near every frame there is a kept one at least as long. */
static void thinning_hides_no_spike(void **state)
{
    static struct point points[FRAMES];
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        struct frames frames = random_frames(&seed, round);
        size_t count = frames.count;
        size_t room = (size_t)random_between(&seed, 2, 100);
        size_t kept = plot_thin_frames(&frames, points, room);
        assert_between(kept, count <= room ? count : 1, room);
        size_t stretch = count / (room / 2) + 1;
        for (size_t i = 1; i < kept; i++)
            assert_true(points[i].at_s > points[i - 1].at_s);
        double ends_s[FRAMES];
        for (size_t i = 0; i < count; i++)
            ends_s[i] = (i ? ends_s[i - 1] : 0) + ms[i] / 1e3;
        for (size_t i = 0; i < count; i++) {
            double from_s = i > stretch ? ends_s[i - stretch] : 0;
            double to_s = i + stretch < count ? ends_s[i + stretch] : INFINITY;
            bool is_shown = false;
            for (size_t k = 0; k < kept; k++)
                is_shown |=
                    points[k].ms >= ms[i] && points[k].at_s >= from_s && points[k].at_s <= to_s;
            assert_true(is_shown);
        }
    }
}

static void each_frame_is_in_the_bin_that_spans_it(void **state)
{
    static struct histogram histogram;
    uint64_t seed = 6;
    for (int round = 0; round < 100; round++) {
        struct frames frames = random_frames(&seed, round);
        histogram_count(&histogram, &frames);
        percentile_sort(ms, frames.count);
        struct histogram_bars bars = histogram_choose_bars(ms[0], ms[frames.count - 1], 14);
        assert_between(bars.count, 1, 14);
        size_t next = 0;
        for (int bar = 0; bar < bars.count; bar++) {
            size_t first = next;
            while (next < frames.count && ms[next] < histogram_bar_start_ms(bars, bar + 1))
                next++;
            assert_true(histogram_bar_frames(&histogram, bars, bar) == (double)(next - first));
        }
        assert_int_equal(next, frames.count);
    }
}

static void of_too_many_stutters_the_longest_are_kept_in_order(void **state)
{
    static struct frame many[50000];
    static double scratch[COUNT_OF(many)];
    static struct figures figures;
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        size_t scattered = i / 10 * 7 % 5000;
        many[i].ms = i % 10 == 5 ? 100 + (double)scattered : 10;
    }
    struct frames frames = {.list = many, .count = COUNT_OF(many)};
    figures_compute(&figures, &frames, false, scratch);
    assert_true(figures.stutters == 5000 && figures.kept_stutter_count == STUTTERS_KEPT);
    for (size_t i = 0; i < STUTTERS_KEPT; i++)
        assert_true(figures.kept_stutters[i].ms >= 4100 &&
                    (i == 0 || figures.kept_stutters[i].at_s > figures.kept_stutters[i - 1].at_s));
}

RUN_TESTS(TEST(percentiles_lie_between_the_nearest_values), TEST(thinning_hides_no_spike),
          TEST(each_frame_is_in_the_bin_that_spans_it),
          TEST(of_too_many_stutters_the_longest_are_kept_in_order))
