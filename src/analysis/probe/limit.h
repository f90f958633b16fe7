/* A game's own frame limit, from the frames in which it was left to hold itself back. */
#ifndef TICKWARP_ANALYSIS_PROBE_LIMIT_H
#define TICKWARP_ANALYSIS_PROBE_LIMIT_H

#include "analysis/probe/footage.h"

enum limit_kind {
    LIMIT_UNKNOWN,
    LIMIT_NONE,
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
    double fps;    /* NAN if it has none, or only the monitor's */
    bool rechecks; /* it waits until the time has passed, so no higher rate can be reached */
};

/* From instant frames with the game's waits heeded, then skipped; either footage may be empty. */
struct limit limit_find(struct footage heeded, struct footage skipped, int swap_interval);

/* The rate that speeds are relative to. */
double limit_reference_fps(struct limit limit);

/* Whether the limit is the game's waiting, which runs on the virtual clock, and not vsync. */
static inline bool limit_waits(struct limit limit)
{
    return limit.kind > LIMIT_VSYNC;
}

#endif
