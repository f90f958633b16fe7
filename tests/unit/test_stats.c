#include <stdlib.h>

#include "ipc/stats.h"
#include "time/samples.h"
#include "unit.h"

static struct stats stats;

static struct real_time now;

static void add(int64_t real_ns, int64_t game_ns)
{
    now.ns += real_ns;
    stats_add(&stats, now, real_ns, game_ns, real_ns);
}

static int ascending(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void the_average_is_frames_over_time(void **state)
{
    stats = (struct stats){.untimed = 1};
    assert_true(stats_summarize(&stats).frames == 1 && stats_summarize(&stats).fps_avg == 0);
    for (int i = 0; i < 1000; i++)
        add(i % 2 ? MS : 4 * MS, 5 * MS);
    struct stats_summary summary = stats_summarize(&stats);
    assert_int_equal(summary.frames, 1001);
    assert_between(summary.fps_avg, 399.999, 400.001);
    assert_between(summary.speed, 1.999, 2.001);
}

static void the_figures_are_the_busiest_windows(void **state)
{
    stats = (struct stats){0};
    for (int i = 1; i <= 300; i++) {
        add(20 * MS, 20 * MS);
        for (int side = 0; side < 2 && i % 25 == 0; side++)
            assert_false(stats_add(&stats, now, 500 * MS, 500 * MS, 500 * MS));
    }
    assert_int_equal(stats_summarize(&stats).frames, 324);
    assert_between(stats_summarize(&stats).fps_avg, 49.99, 50.01);
    /* A hitch counts even if a side window drew during it, and so does a side window that is left
     * alone. */
    assert_true(stats_add(&stats, now, 300 * MS, 300 * MS, 20 * MS));
    now.ns += 500 * MS;
    assert_true(stats_add(&stats, now, 500 * MS, 500 * MS, 500 * MS));
}

static void the_low_is_the_99th_percentile(void **state)
{
    uint64_t seed = 3;
    for (int64_t longest_ns = 10 * US; longest_ns <= 10 * NS_PER_S; longest_ns *= 10) {
        int64_t times_ns[1000];
        stats = (struct stats){0};
        for (int i = 0; i < 1000; i++) {
            times_ns[i] = random_between(&seed, 1, longest_ns);
            add(times_ns[i], 0);
        }
        qsort(times_ns, 1000, sizeof(times_ns[0]), ascending);
        assert_between(stats_summarize(&stats).fps_low_1 * (double)times_ns[989], 0.998e9, 1.002e9);
    }
    stats_add(&stats, (struct real_time){INT64_MAX}, INT64_MAX, -1, 0);
    assert_int_equal(stats_summarize(&stats).frames, 1001);
}

static void a_window_holds_its_latest_samples_in_order(void **state)
{
    uint64_t seed = 4;
    struct samples window = {0};
    int64_t latest[SAMPLES_MAX];
    assert_int_equal(samples_longest(&window, 2), 0);
    for (int i = 0; i < 1000; i++) {
        int64_t sorted[SAMPLES_MAX];
        latest[i % SAMPLES_MAX] = random_between(&seed, 0, 200);
        samples_add(&window, latest[i % SAMPLES_MAX]);
        int count = (int)min64(i + 1, SAMPLES_MAX);
        for (int j = 0; j < count; j++)
            sorted[j] = latest[j];
        qsort(sorted, (size_t)count, sizeof(sorted[0]), ascending);
        assert_int_equal(samples_longest(&window, i % (count / 3 + 1)),
                         sorted[count - 1 - i % (count / 3 + 1)]);
    }
}

RUN_TESTS(TEST(the_average_is_frames_over_time), TEST(the_figures_are_the_busiest_windows),
          TEST(the_low_is_the_99th_percentile), TEST(a_window_holds_its_latest_samples_in_order))
