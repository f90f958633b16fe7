/* The figures of one run, as docs/report.md defines them. Unknown ones are NAN. */
#pragma once

#include "analysis/frames/frames.h"

#define STUTTER_FACTOR 2
#define STUTTER_MARGIN_MS 4
#define STUTTER_NEIGHBOURS 15
#define STUTTERS_KEPT 1000

/* The percentile curve goes from 0 to 99.99%. It takes this many steps to reach 90%, as many again
 * to reach 99%, and so on. */
#define CURVE_STEPS 12
#define CURVE_POINTS (4 * CURVE_STEPS + 1)

/* A frame or a pause on a plot: when it ended, and how long it was. */
struct point {
    double at_s;
    double ms;
};

struct figures {
    double frames;
    double seconds;
    double fps_avg;
    double mean_sample_fps; /* the mean of a sampled log's rates; 0 for any other log */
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
    double game_error_mean_ms;
    double game_error_max_ms;
    enum animation animation;
    double animation_frames; /* those that have an error */
    double animation_p50_ms; /* of the error's size */
    double animation_p90_ms;
    double animation_p99_ms;
    double bottleneck_frames[BOTTLENECK_COUNT];
    double bottleneck_percent[BOTTLENECK_PAUSE]; /* of the frames that were not paused */
    double paused_s;

    double curve_ms[CURVE_POINTS];
    struct point kept_stutters[STUTTERS_KEPT]; /* the longest, in order of time */
    size_t kept_stutter_count;
};

static inline bool figures_is_stutter(double ms, double usual_ms)
{
    return ms > STUTTER_FACTOR * usual_ms && ms > usual_ms + STUTTER_MARGIN_MS;
}

/* Leaves paused frames out, and needs at least one other. `scratch` must have room for a number
 * for each frame. */
void figures_compute(struct figures *figures, const struct frames *frames, bool is_sampled,
                     double *scratch);

/* Copies up to `wanted` of the longest stutters, in order of time, and returns their count. */
size_t figures_longest_stutters(const struct figures *figures, struct point *out, size_t wanted);
