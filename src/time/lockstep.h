/* Keeps a simulation thread and its presenter in step during a probe. The simulation thread drives
 * the probe's clock, and waits for one present in each of its frames. So no frame is queued or
 * dropped, and each picture belongs to a known game time.
 *
 * A presenter that lags by a frame still presents once for each frame. A frame may also have no
 * present at all, so every wait here has a limit in real time.
 *
 * A process has one struct lockstep, which starts as all zero. */
#pragma once

#include "time/probe_clock.h"

struct lockstep {
    /* The presenter writes these. */
    _Atomic uint32_t presents;
    _Atomic bool is_presenting;
    _Atomic int64_t shown_ns; /* the game time at the latest present */

    /* The driver writes these. */
    int32_t driver;
    uint32_t taken;    /* the presents that its frames have accounted for */
    int misses;        /* frames in a row that had no present */
    bool is_drained;   /* No earlier frame is still in the game's queue. */
    bool limits_first; /* The game's limiter waits before the frame is handed over. */
    uint32_t yielded_at;
    int64_t yielded_ns; /* the real time given away since that count of presents */
};

/* The presenter calls these before and after a present. */
void lockstep_present_begins(struct lockstep *lockstep, struct game_time now);
void lockstep_present_ends(struct lockstep *lockstep);

/* The driver has woken another thread, but its frames are not known yet. This lets the presenter
 * run until it blocks. */
void lockstep_yield(struct lockstep *lockstep, const struct probe_clock_user *driver);

/* The driver is about to move the clock within a frame. If it has handed that frame over, this
 * waits for the present, so that the presenter draws while the clock stands still. */
void lockstep_before_moving(struct lockstep *lockstep, const struct probe_clock_user *driver);

/* The driver has come to its beat. Waits for the frame's present, and returns whether it came. */
bool lockstep_end_frame(struct lockstep *lockstep, const struct probe_clock_user *driver);

/* The driver's frames start anew, and its queue may hold any number of them. */
void lockstep_restart(struct lockstep *lockstep);
