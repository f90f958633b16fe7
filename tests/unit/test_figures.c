#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/frames/percentile.h"
#include "analysis/frames/shape.h"
#include "unit.h"

#define FRAMES 3000

static double ms[FRAMES];

/* Few values or many, and some in order, which is where a search for ranks goes wrong. */
static size_t fill(uint64_t *seed, int round)
{
    size_t count = (size_t)random_between(seed, 1, round % 3 ? 40 : FRAMES);
    for (size_t i = 0; i < count; i++)
        ms[i] =
            round % 5 ? (double)random_between(seed, 1, 1 + round % 7 * round) : 1.0 + (double)i;
    return count;
}

static int rising(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void percentiles_are_those_of_the_sorted_values(void **state)
{
    static const double shares[] = {0, 0.01, 0.5, 0.5, 0.501, 0.9, 0.99, 0.999, 1};
    static double sorted[FRAMES];
    uint64_t seed = 4;
    for (int round = 0; round < 600; round++) {
        size_t count = fill(&seed, round);
        qsort(memcpy(sorted, ms, sizeof(ms)), count, sizeof(double), rising);
        double found[COUNT_OF(shares)];
        percentiles(ms, count, shares, found, COUNT_OF(shares));
        for (size_t i = 0; i < COUNT_OF(shares); i++) {
            double place = shares[i] * (double)(count - 1);
            double low = sorted[(size_t)place];
            assert_true(found[i] == low + (sorted[(size_t)ceil(place)] - low) * fmod(place, 1));
        }
    }
}

/* Each frame has a kept one at least as long within a stretch of it, in time that only goes on. */
static void thinning_hides_no_spike(void **state)
{
    static struct point points[FRAMES];
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        struct excerpt excerpt = {.frames = {.count = fill(&seed, round), .ms = ms}};
        size_t count = excerpt.frames.count;
        size_t room = (size_t)random_between(&seed, 2, 100);
        size_t kept = shape_thin(&excerpt, points, room);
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
        struct frames frames = {.count = fill(&seed, round), .ms = ms};
        shape_count(&frames, &histogram);
        qsort(ms, frames.count, sizeof(double), rising);
        struct binning binning = shape_binning(ms[0], ms[frames.count - 1], 14);
        assert_between(binning.count, 1, 14);
        size_t next = 0;
        for (int bin = 0; bin < binning.count; bin++) {
            size_t first = next;
            while (next < frames.count && ms[next] < shape_bin_start_ms(binning, bin + 1))
                next++;
            assert_true(shape_bin_frames(&histogram, binning, bin) == (double)(next - first));
        }
        assert_int_equal(next, frames.count);
    }
}

static void of_too_many_stutters_the_longest_are_kept_in_order(void **state)
{
    static double many[50000];
    static struct figures figures;
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        size_t scattered = i / 10 * 7 % 5000;
        many[i] = i % 10 == 5 ? 100 + (double)scattered : 10;
    }
    struct excerpt excerpt = {.frames = {.count = COUNT_OF(many), .ms = many}};
    figures_work_out(&figures, &excerpt, false);
    assert_true(figures.stutters == 5000 && figures.worst_count == STUTTERS_KEPT);
    for (size_t i = 0; i < STUTTERS_KEPT; i++)
        assert_true(figures.worst[i].ms >= 4100 &&
                    (i == 0 || figures.worst[i].at_s > figures.worst[i - 1].at_s));
}

RUN_TESTS(TEST(percentiles_are_those_of_the_sorted_values), TEST(thinning_hides_no_spike),
          TEST(each_frame_is_in_the_bin_that_spans_it),
          TEST(of_too_many_stutters_the_longest_are_kept_in_order))
