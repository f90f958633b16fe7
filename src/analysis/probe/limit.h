/* Finds a game's own frame limit, from frames in which nothing else held the game back. */
#pragma once

#include "analysis/probe/footage.h"

enum limit_kind {
    LIMIT_UNKNOWN,
    LIMIT_NONE,
    LIMIT_SOUND,
    LIMIT_VSYNC,
    LIMIT_SLEEP,
    LIMIT_DESCRIPTOR,
    LIMIT_SYNC,
    LIMIT_SPIN,
    LIMIT_SLEEP_AND_SPIN,
    LIMIT_ELSEWHERE,
};

struct limit {
    enum limit_kind kind;
    double fps; /* NAN if the game has no limit, or only the monitor's */
    /* The limiter waits until the clock says so, so skipping its waits gains nothing. */
    bool rechecks;
    enum verdict_on_loop loop; /* what the study of such a limiter found */
    /* If this is not 0, the game pauses for so long whatever its work took. That is only part of a
     * frame, so `fps` is NAN. */
    double pause_s;
};

/* Both pieces of footage are of frames that took almost no game time. In `heeded` the game's waits
 * moved the clock, and in `skipped` they did not. Either may be empty. */
struct limit limit_find(struct footage heeded, struct footage skipped, int swap_interval);

/* Returns the real frame rate of footage in which the game kept waiting for its sound, or else
 * NAN. */
double limit_sound_fps(struct footage footage);

/* Withdraws the limit of a live game that has only a short, fixed pause in each frame. The footage
 * is of frames without pictures that came later than the limit asks, with the game's waits heeded.
 */
struct limit limit_allow_for_work(struct limit limit, struct footage late);

/* Returns the reference rate, which all speeds are relative to. */
double limit_reference_fps(struct limit limit);

/* Whether the game limits itself by waiting, which follows the probe's clock, and not by vsync or
 * its sound. */
static inline bool limit_waits(struct limit limit)
{
    return limit.kind > LIMIT_VSYNC;
}
