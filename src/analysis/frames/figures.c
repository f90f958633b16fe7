#include "analysis/frames/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/frames/percentile.h"
#include "base/units.h"

#define STRETCH 512

static int by_length(const void *a, const void *b)
{
    const struct point *one = a;
    const struct point *other = b;
    if (one->ms != other->ms)
        return one->ms < other->ms ? 1 : -1;
    return (one->at_s > other->at_s) - (one->at_s < other->at_s);
}

static int by_time(const void *a, const void *b)
{
    double difference = ((const struct point *)a)->at_s - ((const struct point *)b)->at_s;
    return (difference > 0) - (difference < 0);
}

static size_t keep_longest(struct point *points, size_t count, size_t wanted)
{
    qsort(points, count, sizeof(*points), by_length);
    return count < wanted ? count : wanted;
}

/* Against most of these neighbours. True if there are none. */
static bool stands_out(double ms, const double *neighbours, size_t count)
{
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        alike += !figures_is_stutter(ms, neighbours[i]);
        if (2 * alike >= count)
            return false;
    }
    return true;
}

/* Both sides count, so that the step into a slower scene is none. */
static bool is_stutter(const struct frames *frames, size_t i)
{
    size_t before = (size_t)min64((int64_t)i, STUTTER_NEIGHBOURS);
    size_t after = (size_t)min64((int64_t)(frames->count - 1 - i), STUTTER_NEIGHBOURS);
    const double *ms = frames->ms + i;
    return *ms > STUTTER_MARGIN_MS && before + after > 0 && stands_out(*ms, ms - before, before) &&
           stands_out(*ms, ms + 1, after) &&
           !(frames->holders && frames->holders[i] == HOLDER_PAUSE);
}

/* Of the stretch that starts at `first`, and its neighbours. Most frames do not stand out even
 * against this one, and need no closer look. */
static double shortest_around(const struct frames *frames, size_t first)
{
    size_t from = first - (size_t)min64((int64_t)first, STUTTER_NEIGHBOURS);
    size_t to =
        (size_t)min64((int64_t)frames->count, (int64_t)first + STRETCH + STUTTER_NEIGHBOURS);
    double shortest_ms = INFINITY;
    for (size_t i = from; i < to; i++)
        shortest_ms = frames->ms[i] < shortest_ms ? frames->ms[i] : shortest_ms;
    return shortest_ms;
}

static void find_stutters(struct figures *figures, const struct excerpt *excerpt)
{
    const struct frames *frames = &excerpt->frames;
    struct point found[2 * STUTTERS_KEPT];
    size_t count = 0;
    double least_ms = 0;
    double shortest_ms = 0;
    double at_ms = excerpt->start_s * 1e3;
    figures->stutters = 0;
    for (size_t i = 0; i < frames->count; i++) {
        at_ms += frames_step_ms(frames, i);
        if (i % STRETCH == 0)
            shortest_ms = shortest_around(frames, i);
        if (!figures_is_stutter(frames->ms[i], shortest_ms) || !is_stutter(frames, i))
            continue;
        figures->stutters++;
        if (frames->ms[i] > least_ms)
            found[count++] = (struct point){at_ms / 1e3, frames->ms[i]};
        if (count == COUNT_OF(found)) {
            count = keep_longest(found, count, STUTTERS_KEPT);
            least_ms = found[count - 1].ms;
        }
    }
    figures->worst_count = keep_longest(found, count, STUTTERS_KEPT);
    qsort(found, figures->worst_count, sizeof(*found), by_time);
    memcpy(figures->worst, found, figures->worst_count * sizeof(*found));
}

size_t figures_worst(const struct figures *figures, struct point *out, size_t wanted)
{
    struct point all[STUTTERS_KEPT];
    memcpy(all, figures->worst, figures->worst_count * sizeof(*all));
    size_t count = keep_longest(all, figures->worst_count, wanted);
    qsort(all, count, sizeof(*all), by_time);
    memcpy(out, all, count * sizeof(*all));
    return count;
}

/* A frame that is longer than the time between samples shows in several, and counts for its share
 * of each. The others count as if they were all the frames, as in MangoHud's own average. */
static void add_sampled_rates(struct figures *figures, const struct frames *frames)
{
    double rates = 0;
    double long_rates = 0;
    double short_ms = 0;
    double shorts = 0;
    double interval_ms = 1e3 * figures->seconds / figures->frames;
    for (size_t i = 0; i < frames->count; i++) {
        bool is_long = frames->ms[i] > interval_ms;
        rates += frames->fps ? frames->fps[i] : 1e3 / frames->ms[i];
        long_rates += is_long ? 1e3 / frames->ms[i] : 0;
        short_ms += is_long ? 0 : frames->ms[i];
        shorts += !is_long;
    }
    double short_rates = shorts > 0 ? shorts * shorts * 1e3 / short_ms : 0;
    figures->fps_of_samples = rates / figures->frames;
    figures->fps_avg = (frames->fps ? rates : short_rates + long_rates) / figures->frames;
}

static void add_up(struct figures *figures, const struct frames *frames, bool is_sampled)
{
    double total_ms = 0;
    double span_ms = 0;
    double change_ms = 0;
    for (size_t i = 0; i < frames->count; i++) {
        total_ms += frames->ms[i];
        span_ms += frames_step_ms(frames, i);
        change_ms += fabs(frames->ms[i] - frames->ms[i - (i > 0)]);
    }
    figures->frames = (double)frames->count;
    figures->seconds = (is_sampled || span_ms < total_ms ? span_ms : total_ms) / 1e3;
    figures->mean_ms = total_ms / figures->frames;
    figures->fps_avg = 1e3 / figures->mean_ms;
    figures->jitter_ms = is_sampled || frames->count < 2 ? NAN : change_ms / (figures->frames - 1);
}

static void add_own_columns(struct figures *figures, const struct frames *frames)
{
    size_t held[HOLDER_COUNT] = {0};
    double real_ms = 0;
    double game_ms = 0;
    double stray_ms = 0;
    double most_ms = 0;
    for (size_t i = 0; frames->holders && i < frames->count; i++) {
        held[frames->holders[i]]++;
        if (frames->holders[i] == HOLDER_PAUSE) {
            figures->paused_s += frames->ms[i] / 1e3;
            continue;
        }
        real_ms += frames->ms[i];
        game_ms += frames->game_ms[i];
        stray_ms += frames->stray_ms[i];
        most_ms = frames->stray_ms[i] > most_ms ? frames->stray_ms[i] : most_ms;
    }
    bool knows = real_ms > 0;
    figures->game_speed = knows ? game_ms / real_ms : NAN;
    figures->stray_mean_ms = knows ? stray_ms / (double)(frames->count - held[HOLDER_PAUSE]) : NAN;
    figures->stray_max_ms = knows ? most_ms : NAN;
    for (int i = 0; i < HOLDER_COUNT; i++)
        figures->held[i] = frames->holders ? 100 * (double)held[i] / figures->frames : NAN;
}

static void add_percentiles(struct figures *figures, const struct frames *frames)
{
    const struct {
        double share;
        double *field;
    } named[] = {{0, &figures->min_ms},    {0.5, &figures->p50_ms},  {0.9, &figures->p90_ms},
                 {0.95, &figures->p95_ms}, {0.99, &figures->p99_ms}, {0.999, &figures->p999_ms},
                 {1, &figures->max_ms}};
    double shares[CURVE_POINTS + COUNT_OF(named)];
    double *fields[COUNT_OF(shares)];
    double found[COUNT_OF(shares)];
    for (size_t i = 0, point = 0; i < COUNT_OF(shares); i++) {
        double share = 1 - pow(10, -(double)point / CURVE_STEPS);
        bool is_curve = point < CURVE_POINTS && share < named[i - point].share;
        shares[i] = is_curve ? share : named[i - point].share;
        fields[i] = is_curve ? &figures->curve_ms[point] : named[i - point].field;
        point += is_curve;
    }
    percentiles(frames->ms, frames->count, shares, found, COUNT_OF(shares));
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        *fields[i] = found[i];
    figures->fps_low_1 = 1e3 / figures->p99_ms;
    figures->fps_low_01 = 1e3 / figures->p999_ms;
}

void figures_work_out(struct figures *figures, const struct excerpt *excerpt, bool is_sampled)
{
    *figures = (struct figures){.stutters = NAN};
    add_up(figures, &excerpt->frames, is_sampled);
    add_own_columns(figures, &excerpt->frames);
    if (is_sampled)
        add_sampled_rates(figures, &excerpt->frames);
    else
        find_stutters(figures, excerpt);
    add_percentiles(figures, &excerpt->frames);
}
