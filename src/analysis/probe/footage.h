/* Footage is a run of consecutive shots from a film (ipc/film.h). This file has the measures that
 * all of the probe's analyses share. */
#pragma once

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

/* Returns the shots of one take. */
struct footage footage_of_take(struct footage footage, unsigned take);

/* Returns a shot's game time in seconds, counted from the present before the first shot. */
double footage_seconds(struct footage footage, size_t shot);

/* Returns the shot that is nearest to such a time. The footage must not be empty. */
size_t footage_at(struct footage footage, double seconds);

/* Returns the frames per second of game time, or NAN if there are fewer than two shots. */
double footage_fps(struct footage footage);

/* Returns the mean difference between the cells of two thumbnails, on a scale of 0 to 255. */
double shot_distance(const struct shot *a, const struct shot *b);

/* Returns the distance of a shot from the one before it, which is 0 for the first. */
double footage_step(struct footage footage, size_t shot);

/* Finds the lowest and the highest value that each cell takes. */
void footage_range(struct footage footage, struct thumb *low, struct thumb *high);

/* Sorts the values, and returns the one that lies `share` of the way through them. There must be at
 * least one. */
double quantile(double *values, size_t count, double share);
