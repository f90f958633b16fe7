/* A turn is one take at some rate, between two takes at the reference rate. A scene in play keeps
 * changing its pace, so each turn is measured against its own neighbours, and a speed is trusted
 * only if repeated turns agree on it. A struct turns that is all zero is empty. */
#pragma once

#include "analysis/probe/motion.h"

#define TURNS_MAX 96
/* Fewer steady turns than this may agree by chance. */
#define TURNS_MIN 3

struct turns {
    /* These are of the steady turns, in which the scene had the same pace before and after. */
    double speeds[TURNS_MAX];
    int count;
    struct motion pooled; /* over all turns, steady or not */
};

/* `usual` is pooled over many takes at the reference rate. It is the better scale for a turn whose
 * neighbours are near to it, since two short takes are off by chance. It may be empty. */
void turns_add(struct turns *turns, const struct motion *usual, struct footage before,
               struct footage take, struct footage after);

/* Returns the speed that lies `share` of the way from the slowest steady turn to the fastest, or
 * NAN if there is none. */
double turns_quantile(const struct turns *turns, double share);

/* These return the median speed, or NAN if there are too few steady turns. The second also returns
 * NAN unless the turns agree on it. */
double turns_median(const struct turns *turns);
double turns_speed(const struct turns *turns);
