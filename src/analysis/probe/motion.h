/* Speed from within one run, which need not repeat. The run alternates short takes at each rate.
 * Pictures that are equally far apart in the scene's progress differ by as much on average, so the
 * reference rate's takes give the scale on which the others' are read. All zero is empty. */
#ifndef TICKWARP_ANALYSIS_PROBE_MOTION_H
#define TICKWARP_ANALYSIS_PROBE_MOTION_H

#include "analysis/probe/footage.h"

#define MOTION_LAGS 16

struct motion {
    double change[MOTION_LAGS]; /* summed over pairs of pictures 1, 2, ... frames apart */
    double pairs[MOTION_LAGS];
    double frames;
    double seconds;
    double changes; /* frames that did not repeat the picture */
};

/* How many frames a take at this rate needs. */
unsigned motion_take_frames(double fps, double reference_fps);

void motion_add(struct motion *motion, struct footage take);

static inline double motion_fps(const struct motion *motion)
{
    return motion->frames / motion->seconds;
}

/* The scene's progress in a game second over the reference's; NAN if that cannot be told. */
double motion_speed(const struct motion *reference, const struct motion *motion);

/* How often a second the picture changes, if many frames repeat it; or NAN. */
double motion_tick_rate(const struct motion *motion);

#endif
