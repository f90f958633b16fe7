/* A stretch of a film's shots, and the measures that all its analyses share. */
#ifndef TICKWARP_ANALYSIS_PROBE_FOOTAGE_H
#define TICKWARP_ANALYSIS_PROBE_FOOTAGE_H

#include <stddef.h>

#include "ipc/film.h"

struct footage {
    const struct shot *shots;
    size_t count;
};

static inline struct footage footage_part(struct footage footage, size_t from, size_t to)
{
    return (struct footage){footage.shots + from, to - from};
}

/* The shots of one take. */
struct footage footage_of_take(struct footage footage, unsigned take);

/* A shot's game time, from the present before the first. */
double footage_seconds(struct footage footage, size_t shot);

/* The shot nearest to such a time. The footage must have one. */
size_t footage_at(struct footage footage, double seconds);

/* Frames a game second; NAN for fewer than two shots. */
double footage_fps(struct footage footage);

/* The mean difference between two pictures' cells, in levels of 255. */
double shot_distance(const struct shot *a, const struct shot *b);

/* The same from the shot before; 0 for the first. */
double footage_step(struct footage footage, size_t shot);

/* The lowest and highest value that each cell takes. */
void footage_range(struct footage footage, struct thumb *low, struct thumb *high);

/* The value at `share` of the way through the sorted values, which it reorders. Needs one. */
double quantile(double *values, size_t count, double share);

#endif
