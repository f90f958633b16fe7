/* Estimates speeds from a single run, for a game that does not repeat itself. The run alternates
 * short takes at each rate. Pictures that are equally far apart in the scene's progress differ by
 * as much on average, so the takes at the reference rate give a scale on which the others are read.
 * A lag is the number of frames between two pictures. A struct motion that is all zero is empty. */
#pragma once

#include "analysis/probe/footage.h"

#define MOTION_LAGS 16

struct motion {
    double change[MOTION_LAGS]; /* summed over pairs of pictures 1, 2, ... frames apart */
    double pairs[MOTION_LAGS];
    double frames;
    double seconds;
    double changes; /* frames that did not repeat the picture */
};

/* Returns how many frames a take at this rate needs. */
unsigned motion_take_frames(double fps, double reference_fps);

void motion_add(struct motion *motion, struct footage take);

static inline double motion_fps(const struct motion *motion)
{
    return motion->frames / motion->seconds;
}

/* Returns the scene's progress in a second of game time over the reference's, or NAN if that cannot
 * be told. */
double motion_speed(const struct motion *reference, const struct motion *motion);

/* Returns how many times a second the picture changes, if many frames repeat it, and otherwise
 * NAN. */
double motion_tick_rate(const struct motion *motion);
