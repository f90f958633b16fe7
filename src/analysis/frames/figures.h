/* The figures of one run. docs/report.md defines each. Unknown ones are NAN. */
#ifndef TICKWARP_ANALYSIS_FRAMES_FIGURES_H
#define TICKWARP_ANALYSIS_FRAMES_FIGURES_H

#include "analysis/frames/frames.h"

#define STUTTER_FACTOR 2
#define STUTTER_MARGIN_MS 4
#define STUTTER_NEIGHBOURS 15
#define STUTTERS_KEPT 1000

/* Percentiles from 0 to 99.99, evenly by the logarithm of the share that is longer. */
#define CURVE_STEPS 12
#define CURVE_POINTS (4 * CURVE_STEPS + 1)

/* A frame, by when it ended. */
struct point {
    double at_s;
    double ms;
};

struct figures {
    double frames;
    double seconds;
    double fps_avg;
    double fps_of_samples; /* the mean of their rates; 0 unless it is sampled */
    double fps_low_1;
    double fps_low_01;
    double min_ms;
    double mean_ms;
    double p50_ms;
    double p90_ms;
    double p95_ms;
    double p99_ms;
    double p999_ms;
    double max_ms;
    double jitter_ms;
    double stutters;
    double game_speed;
    double stray_mean_ms;
    double stray_max_ms;
    double held[HOLDER_COUNT]; /* in percent of the frames */
    double paused_s;

    double curve_ms[CURVE_POINTS];
    struct point worst[STUTTERS_KEPT]; /* the longest stutters, in the order of time */
    size_t worst_count;
};

static inline bool figures_is_stutter(double ms, double usual_ms)
{
    return ms > STUTTER_FACTOR * usual_ms && ms > usual_ms + STUTTER_MARGIN_MS;
}

/* Needs at least one frame, and leaves `ms` in another order. */
void figures_work_out(struct figures *figures, const struct excerpt *excerpt, bool is_sampled);

/* Copies the `wanted` longest stutters, or all if there are fewer, in the order of time. */
size_t figures_worst(const struct figures *figures, struct point *out, size_t wanted);

#endif
