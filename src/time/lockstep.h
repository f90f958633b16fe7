/* Keeps a simulation thread and its presenter in step during a probe. The simulation thread drives
 * the probe's clock, and waits for one present in each of its frames. So no frame is queued or
 * dropped, and each picture belongs to a known game time.
 *
 * A presenter that lags by a frame still presents once for each frame. A frame may also have no
 * present at all, so every wait here has a limit (time/watch.h).
 *
 * A process has one struct lockstep, which starts as all zero. */
#pragma once

#include "time/election.h"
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

    /* The election allows a beat to be a little irregular, but steps do not. */
    uint32_t beat;            /* the key of the beat that these are about */
    int steady_beats;         /* in a row that had one present each, up to a few */
    bool is_irregular;        /* The latest beat has shown that it is. */
    int frames;               /* since the election chose it, while a better one is looked for */
    struct site_set unsteady; /* the keys of habits that have proved to be no beat */

    bool may_have_frame; /* It has given a sign of one since it last waited for a present. */
    bool has_awaited_first;
    uint32_t yielded_at;
    struct watch yielding; /* since that count of presents */
    bool has_yielded_enough;
    int vain_yields; /* A presenter that spins never blocks, and is soon not yielded to. */
};

enum lockstep_frame {
    FRAME_SHOWN,
    FRAME_GOES_ON, /* This is the driver's first beat, or no present came and it is one too many. */
    FRAME_UNSHOWN, /* The game runs its loop without drawing. */
};

/* The presenter calls these before and after a present. */
void lockstep_present_begins(struct lockstep *lockstep, struct game_time now);
void lockstep_present_ends(struct lockstep *lockstep);

/* The driver has woken another thread. This lets the presenter run until it blocks or has
 * presented, so that it does not find itself behind and drop a frame. */
void lockstep_yield(struct lockstep *lockstep, const struct probe_clock_user *driver);

/* The driver begins a wait that is long enough for a limiter's. If its presenter polls for frames,
 * this is the only sign that it has made one. */
void lockstep_note_limiter(struct lockstep *lockstep, const struct voter *voter);

/* Nobody has presented yet, but the driver has threads and sleeps like a limiter. Once, this gives
 * a presenter the time to start, before frames pile up. */
void lockstep_await_first(struct lockstep *lockstep, const struct probe_clock_user *driver);

/* The driver is about to move the clock within a frame. If it has handed that frame over, this
 * waits for the present, so that the presenter draws while the clock stands still. */
void lockstep_before_moving(struct lockstep *lockstep, const struct probe_clock_user *driver);

/* The driver has come to its beat. This waits for the frame's present. */
enum lockstep_frame lockstep_end_frame(struct lockstep *lockstep,
                                       const struct probe_clock_user *driver);

/* This follows, and gives the driver another beat if its own is irregular, or if a better one is to
 * be had. The election's choice depends on how full the game's queue was, but this one does not.
 * `presents` is the election's count. */
void lockstep_check_beat(struct lockstep *lockstep, struct voter *voter, uint32_t presents);

/* The driver's frames start anew, and its queue may hold any number of them. */
void lockstep_restart(struct lockstep *lockstep);
