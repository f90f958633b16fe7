/* Decides which speeds of a single run can be trusted, and whether more turns are needed. A struct
 * estimate that is all zero is empty. */
#pragma once

#include "analysis/probe/turns.h"
#include "analysis/probe/verdict.h"

struct estimate {
    struct motion reference; /* pooled over the short takes at the reference rate */
    /* For each rate, these are the turns that began at once, and those that first gave the game
     * time to adapt. */
    struct turns quick[RATES_MAX + 1];
    struct turns settled[RATES_MAX + 1];
    /* These turns keep the reference rate, but have slower real frames. A scene that moves further
     * in them follows something that the probe does not control. */
    struct turns stalled;
    /* These are at the lowest rate, and compare the end of a long take with its start. A game that
     * averages its frame times is faster by then. */
    struct turns lasting;
};

/* Fills in the speeds that can be trusted, the tick rate and any doubt. More quick turns may lift
 * DOUBT_UNSTEADY, and settled turns may lift DOUBT_ADAPTS. */
void estimate_judge(const struct estimate *estimate, struct findings *findings);
