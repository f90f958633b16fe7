#include "analysis/probe/motion.h"

#include <math.h>

/* A take's first frame is left out, because it still shows the step of the take before. */
#define LEAD_FRAMES 1
/* A take at the reference rate is this long, which gives the scale several lags. */
#define REFERENCE_FRAMES 8
/* A lag with fewer pairs of pictures than this has no useful average. */
#define PAIRS_MIN 4
/* Pictures further apart differ more, but only up to a point. Once the change grows more slowly
 * than this power of the lag, longer lags cannot be told apart. */
#define GROWTH_MIN 0.08
/* A tick rate, or a scene's freezing, is judged over at least this many changes. */
#define TICKS_MIN 12

unsigned motion_take_frames(double fps, double reference_fps)
{
    double ratio = fps / reference_fps;
    return LEAD_FRAMES +
           (unsigned)(ratio < 0.9 ? 5 : fmin(fmax(REFERENCE_FRAMES, 2 * ratio + 4), 20));
}

void motion_add(struct motion *motion, struct footage take)
{
    if (take.count < LEAD_FRAMES + 2)
        return;
    take = footage_part(take, LEAD_FRAMES, take.count);
    for (size_t lag = 1; lag <= MOTION_LAGS; lag++) {
        for (size_t i = lag; i < take.count; i++) {
            double distance = shot_distance(&take.shots[i - lag], &take.shots[i]);
            /* The square root keeps a rare jump from outweighing the rest. */
            motion->change[lag - 1] += sqrt(distance);
            motion->pairs[lag - 1]++;
            motion->changes += lag == 1 && distance > 0;
        }
    }
    motion->frames += (double)take.count - 1;
    motion->seconds += footage_seconds(take, take.count - 1) - footage_seconds(take, 0);
}

static double log_change(const struct motion *motion, int lag)
{
    return log(motion->change[lag - 1] / motion->pairs[lag - 1]);
}

static bool has_lag(const struct motion *motion, int lag)
{
    return lag <= MOTION_LAGS && motion->pairs[lag - 1] >= fmax(PAIRS_MIN, motion->pairs[0] / 4) &&
           motion->change[lag - 1] > 0;
}

static double growth(const struct motion *motion, int lag)
{
    return (log_change(motion, lag + 1) - log_change(motion, lag)) / log((lag + 1.0) / lag);
}

/* Returns the logarithm of the lag at which the reference changes this much. */
static double log_lag_for(const struct motion *reference, int lags, double change)
{
    int lag = 1;
    while (lag + 1 < lags && change > log_change(reference, lag + 1))
        lag++;
    if (change <= log_change(reference, lags))
        return log(lag) + (change - log_change(reference, lag)) / growth(reference, lag);
    double overall = (log_change(reference, lags) - log_change(reference, 1)) / log(lags);
    return log(lags) + (change - log_change(reference, lags)) / overall;
}

double motion_speed(const struct motion *reference, const struct motion *motion)
{
    if (motion->changes == 0 &&
        motion->seconds * reference->changes > TICKS_MIN * reference->seconds &&
        motion_fps(motion) > motion_fps(reference))
        return 0;
    int lags = 1;
    while (has_lag(reference, lags) && has_lag(reference, lags + 1) &&
           growth(reference, lags) > GROWTH_MIN)
        lags++;
    double sum = 0;
    double weights = 0;
    for (int lag = 1; lags > 1 && has_lag(motion, lag); lag++) {
        double found = log_lag_for(reference, lags, log_change(motion, lag));
        /* A lag counts for little if its change lies outside the reference's range, or where the
         * reference's change is levelling out. */
        double outside = fmax(fmax(-found, found - log(lags)), 0);
        double weight = motion->pairs[lag - 1] * exp(-8 * outside - 2 * fmax(found, 0));
        if (lag > 1 && growth(motion, lag - 1) < GROWTH_MIN)
            break;
        sum += weight * (found - log(lag));
        weights += weight;
    }
    return weights > 0 ? exp(sum / weights) * motion_fps(motion) / motion_fps(reference) : NAN;
}

double motion_tick_rate(const struct motion *motion)
{
    bool repeats = motion->changes >= TICKS_MIN && motion->changes < 0.75 * motion->frames;
    return repeats ? motion->changes / motion->seconds : NAN;
}
