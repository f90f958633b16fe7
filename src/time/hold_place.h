/* Chooses where in its frame the simulation thread waits at the gate: at its beat, or at its first
 * look for input after that. A move from one to the other can cost a frame, so it is made only when
 * many frames in a row call for it. But a thread that has stopped looking cannot be held there, so
 * one frame without a look moves the wait to the beat.
 *
 * The thread owns a struct hold_place, which starts as all zero. */
#pragma once

#include <stdbool.h>

#include "base/units.h"

struct hold_place {
    bool is_at_input;
    bool has_looked; /* for input, since the latest beat */
    bool is_chosen;
    int dissent; /* frames in a row that called for the other place */
};

/* The thread has come to its beat. Returns whether it waits here. */
bool hold_place_beat(struct hold_place *place);

/* It looks for input for the first time since then. Returns whether it waits here. */
bool hold_place_look(struct hold_place *place, int64_t since_beat_ns);
