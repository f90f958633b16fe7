#include "analysis/frames/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/frames/animation.h"
#include "analysis/frames/percentile.h"
#include "base/units.h"

static int by_time(const void *a, const void *b)
{
    double difference = ((const struct point *)a)->at_s - ((const struct point *)b)->at_s;
    return (difference > 0) - (difference < 0);
}

static int longest_first(const void *a, const void *b)
{
    double difference = ((const struct point *)b)->ms - ((const struct point *)a)->ms;
    return difference != 0 ? (difference > 0) - (difference < 0) : by_time(a, b);
}

/* Moves up to `wanted` of the longest points to the front, in order of time. Returns how many. */
static size_t keep_longest(struct point *points, size_t count, size_t wanted)
{
    qsort(points, count, sizeof(*points), longest_first);
    count = count < wanted ? count : wanted;
    qsort(points, count, sizeof(*points), by_time);
    return count;
}

/* Whether a frame is much longer than most of these neighbours. It is, if there are none. */
static bool stands_out(double ms, const double *neighbours, size_t count)
{
    size_t shorter = 0;
    for (size_t i = 0; i < count; i++)
        shorter += figures_is_stutter(ms, neighbours[i]);
    return count == 0 || 2 * shorter > count;
}

/* A frame must stand out on both sides, so that the step into a slower scene is no stutter. */
static bool is_stutter(const double *ms, size_t count, size_t i)
{
    size_t before = i < STUTTER_NEIGHBOURS ? i : STUTTER_NEIGHBOURS;
    size_t after = count - 1 - i < STUTTER_NEIGHBOURS ? count - 1 - i : STUTTER_NEIGHBOURS;
    return count > 1 && stands_out(ms[i], ms + i - before, before) &&
           stands_out(ms[i], ms + i + 1, after);
}

/* `ms` has the lengths of the `ms_count` frames that were not paused. */
static void find_stutters(struct figures *figures, const struct frames *frames, const double *ms,
                          size_t ms_count)
{
    struct point found[2 * STUTTERS_KEPT];
    size_t count = 0;
    double at_ms = frames->start_s * 1e3;
    for (size_t i = 0, unpaused = 0; i < frames->count; i++) {
        at_ms += frames_step_ms(frames, i);
        if (frame_is_paused(&frames->list[i]) || !is_stutter(ms, ms_count, unpaused++))
            continue;
        figures->stutters++;
        found[count++] = (struct point){at_ms / 1e3, frames->list[i].ms};
        if (count == COUNT_OF(found))
            count = keep_longest(found, count, STUTTERS_KEPT);
    }
    figures->kept_stutter_count = keep_longest(found, count, STUTTERS_KEPT);
    memcpy(figures->kept_stutters, found, figures->kept_stutter_count * sizeof(*found));
}

size_t figures_longest_stutters(const struct figures *figures, struct point *out, size_t wanted)
{
    struct point all[STUTTERS_KEPT];
    memcpy(all, figures->kept_stutters, sizeof(all));
    size_t count = keep_longest(all, figures->kept_stutter_count, wanted);
    memcpy(out, all, count * sizeof(*all));
    return count;
}

/* Without rates of its own, a sampled log is averaged as MangoHud does it: as if the samples were
 * all the frames. A frame longer than the sampling interval is the exception. It shows in several
 * samples, and each counts only for its share of that frame. */
static void estimate_from_samples(struct figures *figures, const struct frames *frames,
                                  double span_ms)
{
    double interval_ms = span_ms / figures->frames;
    double all_rates = 0;
    double long_rates = 0;
    double short_ms = 0;
    double short_count = 0;
    double logged_rates = 0;
    double logged_count = 0;
    for (const struct frame *frame = frames->list; frame < frames->list + frames->count; frame++) {
        if (frame_is_paused(frame))
            continue;
        all_rates += 1e3 / frame->ms;
        if (frames->has_mean_fps && !isnan(frame->mean_fps)) {
            logged_rates += frame->mean_fps;
            logged_count++;
        }
        if (frame->ms > interval_ms) {
            long_rates += 1e3 / frame->ms;
        } else {
            short_ms += frame->ms;
            short_count++;
        }
    }
    double short_rates = short_count > 0 ? short_count * short_count * 1e3 / short_ms : 0;
    figures->seconds = span_ms / 1e3;
    figures->mean_sample_fps =
        logged_count > 0 ? logged_rates / logged_count : all_rates / figures->frames;
    figures->fps_avg = frames->has_mean_fps ? figures->mean_sample_fps
                                            : (short_rates + long_rates) / figures->frames;
    figures->jitter_ms = figures->stutters = NAN;
}

static void compute_from_parts(struct figures *figures, const struct frames *frames)
{
    /* In another tool's log these start as unknown, and stay so. */
    double zero = frames->has_parts ? 0 : NAN;
    double real_ms = zero;
    double game_ms = zero;
    double error_ms = zero;
    figures->paused_s = figures->game_error_max_ms = zero;
    for (int i = 0; i < BOTTLENECK_COUNT; i++)
        figures->bottleneck_frames[i] = zero;
    for (size_t i = 0; frames->has_parts && i < frames->count; i++) {
        const struct frame *frame = &frames->list[i];
        figures->bottleneck_frames[frame->bottleneck]++;
        if (frame_is_paused(frame)) {
            figures->paused_s += frame->ms / 1e3;
            continue;
        }
        real_ms += frame->ms;
        game_ms += frame->game_ms;
        error_ms += fabsf(frame->game_error_ms);
        figures->game_error_max_ms = fmax(figures->game_error_max_ms, fabsf(frame->game_error_ms));
    }
    figures->game_speed = game_ms / real_ms;
    figures->game_error_mean_ms = error_ms / figures->frames;
    for (int i = 0; i < BOTTLENECK_PAUSE; i++)
        figures->bottleneck_percent[i] = 100 * figures->bottleneck_frames[i] / figures->frames;
}

static void compute_animation(struct figures *figures, const struct frames *frames, double *sizes)
{
    size_t count = 0;
    figures->animation = animation_of_run(frames);
    for (size_t i = 0; figures->animation == ANIMATION_KNOWN && i < frames->count; i++) {
        if (frames->list[i].animation == ANIMATION_KNOWN)
            sizes[count++] = fabs(animation_error_ms(frames, &frames->list[i]));
    }
    figures->animation_frames = (double)count;
    figures->animation_p50_ms = percentile_select(sizes, count, 0.5);
    figures->animation_p90_ms = percentile_select(sizes, count, 0.9);
    figures->animation_p99_ms = percentile_select(sizes, count, 0.99);
}

static void compute_percentiles(struct figures *figures, double *ms, size_t count)
{
    percentile_sort(ms, count);
    figures->min_ms = percentile_of(ms, count, 0);
    figures->p50_ms = percentile_of(ms, count, 0.5);
    figures->p90_ms = percentile_of(ms, count, 0.9);
    figures->p95_ms = percentile_of(ms, count, 0.95);
    figures->p99_ms = percentile_of(ms, count, 0.99);
    figures->p999_ms = percentile_of(ms, count, 0.999);
    figures->max_ms = percentile_of(ms, count, 1);
    figures->fps_low_1 = 1e3 / figures->p99_ms;
    figures->fps_low_01 = 1e3 / figures->p999_ms;
    for (int i = 0; i < CURVE_POINTS; i++)
        figures->curve_ms[i] = percentile_of(ms, count, 1 - pow(10, -(double)i / CURVE_STEPS));
}

void figures_compute(struct figures *figures, const struct frames *frames, bool is_sampled,
                     double *scratch)
{
    double *ms = scratch;
    size_t count = 0;
    double span_ms = 0;
    double total_ms = 0;
    double change_ms = 0;
    for (size_t i = 0; i < frames->count; i++) {
        if (frame_is_paused(&frames->list[i]))
            continue;
        ms[count] = frames->list[i].ms;
        span_ms += frames_step_ms(frames, i);
        total_ms += ms[count];
        change_ms += count > 0 ? fabs(ms[count] - ms[count - 1]) : 0;
        count++;
    }
    *figures = (struct figures){.frames = (double)count, .seconds = fmin(total_ms, span_ms) / 1e3};
    figures->mean_ms = total_ms / figures->frames;
    figures->fps_avg = 1e3 / figures->mean_ms;
    figures->jitter_ms = count > 1 ? change_ms / (figures->frames - 1) : NAN;
    compute_from_parts(figures, frames);
    if (is_sampled)
        estimate_from_samples(figures, frames, span_ms);
    else
        find_stutters(figures, frames, ms, count);
    compute_percentiles(figures, ms, count);
    compute_animation(figures, frames, scratch);
}
