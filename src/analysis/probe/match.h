/* Compares two runs that were alike up to their first shots, by lining up their pictures. */
#ifndef TICKWARP_ANALYSIS_PROBE_MATCH_H
#define TICKWARP_ANALYSIS_PROBE_MATCH_H

#include "analysis/probe/footage.h"

#define MATCH_SHOTS_MIN 8

enum likeness {
    RUNS_DIFFER,
    RUNS_ALIKE, /* they differ by far less than the scene moves */
    RUNS_IDENTICAL,
};

/* For two runs at the same rate. */
enum likeness match_control(struct footage reference, struct footage control);

struct match {
    double speed;   /* the run's progress in a game second over the reference's; NAN if unclear */
    double drift_s; /* from when, at equal times, its pictures are no longer the same; or NAN */
    /* Of the cells that clearly follow frames or time, the share that follows frames; or NAN. */
    double locked_share;
};

struct match match_run(struct footage reference, struct footage run);

/* How often a second the picture changes, if many frames repeat it at a steady beat; or NAN. */
double match_tick_rate(struct footage run);

#endif
