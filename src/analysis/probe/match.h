/* Compares two runs of a game by lining up their pictures. The runs must have been alike up to
 * their first shots. */
#pragma once

#include "analysis/probe/footage.h"

#define MATCH_SHOTS_MIN 8

enum likeness {
    RUNS_DIFFER,
    RUNS_ALIKE, /* They differ by far less than the scene moves. */
    RUNS_IDENTICAL,
};

/* Compares two runs at the same rate, to tell whether the game repeats itself. */
enum likeness match_control(struct footage reference, struct footage control);

struct match {
    /* This is the run's progress in a second of game time over the reference's, or NAN if
     * unclear. */
    double speed;
    /* From this time on the runs show different pictures at equal times. It may be NAN. */
    double drift_s;
    /* Of the cells that clearly follow frames or time, this share follows frames. It may be NAN. */
    double locked_share;
    /* The speed is that of neither frames nor time, and the runs fit it too badly to trust it. */
    bool is_poor;
};

struct match match_run(struct footage reference, struct footage run);

/* Returns how many times a second the picture changes, if many frames repeat it at a steady beat,
 * and otherwise NAN. */
double match_tick_rate(struct footage run);
