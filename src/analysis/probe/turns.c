#include "analysis/probe/turns.h"

#include <math.h>
#include <string.h>

/* A scene is steady if its pace before a turn and after it differ by less than this factor. */
#define STEADY_FACTOR 2.5
/* A pace within this factor of the scene's usual one counts as usual. */
#define USUAL_FACTOR 1.4
/* Turns agree if they pin their median down to within this factor. Of n turns, the middle SPREAD
 * times the root of n must lie so near to it. */
#define AGREE_FACTOR 1.3
#define SPREAD 1.2

static bool is_within(double a, double b, double factor)
{
    return a < b * factor && b < a * factor;
}

void turns_add(struct turns *turns, const struct motion *usual, struct footage before,
               struct footage take, struct footage after)
{
    struct motion earlier = {0};
    struct motion later = {0};
    struct motion motion = {0};
    motion_add(&earlier, before);
    motion_add(&later, after);
    motion_add(&motion, take);
    motion_add(&turns->pooled, take);
    struct motion around = earlier;
    motion_add(&around, after);
    bool is_usual = is_within(motion_speed(usual, &around), 1, USUAL_FACTOR);
    double speed = motion_speed(is_usual ? usual : &around, &motion);
    bool is_steady =
        is_within(motion_speed(&around, &earlier), motion_speed(&around, &later), STEADY_FACTOR);
    if (is_steady && speed > 0 && turns->count < TURNS_MAX)
        turns->speeds[turns->count++] = speed;
}

double turns_quantile(const struct turns *turns, double share)
{
    double speeds[TURNS_MAX];
    if (turns->count == 0)
        return NAN;
    memcpy(speeds, turns->speeds, sizeof(speeds));
    return quantile(speeds, (size_t)turns->count, share);
}

double turns_median(const struct turns *turns)
{
    if (turns->count < TURNS_MIN)
        return NAN;
    double half_step = turns->count % 2 ? 0 : 0.5 / (turns->count - 1);
    return sqrt(turns_quantile(turns, 0.5 - half_step) * turns_quantile(turns, 0.5 + half_step));
}

double turns_speed(const struct turns *turns)
{
    if (turns->count < TURNS_MIN)
        return NAN;
    /* The true median lies between these two turns, in most probes. */
    double outliers = floor((turns->count - SPREAD * sqrt(turns->count)) / 2);
    double low = turns_quantile(turns, outliers / (turns->count - 1));
    double high = turns_quantile(turns, 1 - outliers / (turns->count - 1));
    double median = turns_median(turns);
    return is_within(low, median, AGREE_FACTOR) && is_within(high, median, AGREE_FACTOR) ? median
                                                                                         : NAN;
}
