/* The gate holds a simulation thread back, so that its frames do not grow old in the presenter's
 * queue. All its times are real, and the caller does the waiting.
 *
 * Under a cap the presenter opens the gate once after each present, at the time when the pacer
 * would let a game of one thread go on. If it has the next frame before then, that frame came from
 * the queue, and the simulation thread sits one turn out. If holding the thread makes frames late,
 * the game needs its pipeline, and the gate stays open for a while.
 *
 * Every wait at the gate has an end, so it cannot cause a deadlock. A struct gate that is all zero
 * is open. */
#pragma once

#include <stdatomic.h>

#include "time/pacer.h"

struct gate {
    /* The presenter writes these, and the simulation thread reads them. */
    _Atomic uint32_t turn;     /* It counts the presents, and a waiting thread is woken on it. */
    _Atomic int64_t opens_ns;  /* when it opens in this turn, or 0 if it holds nothing */
    _Atomic int64_t period_ns; /* of the cap */
    _Atomic bool sits_out;     /* This turn's frame is there already. */

    /* The simulation thread writes these. */
    _Atomic uint32_t timeouts;
    uint32_t used_turn;
    bool has_timed_out; /* No present came, so it does not wait for one until one has. */
    uint32_t counted_turn;
    int frames_ahead; /* of the presents, while its limiter is lifted */

    /* The rest is the presenter's own. */
    int64_t draw_ns;   /* how long it takes over a frame from the queue */
    int64_t let_go_ns; /* when it went on after the last present, while the gate is open */
    int quick_frames;
    bool queue_is_empty;
    int turns_sat_out; /* since the queue was last empty */
    uint32_t last_sat_out;
    uint32_t timeouts_seen;
    int trouble; /* a fading count of late frames and timeouts */
    int failures;
    int64_t closed_ns; /* when it last began to hold */
    int64_t retry_ns;  /* It does not hold before this time. */
};

/* The presenter has been given a frame. */
void gate_frame_ready(struct gate *gate, struct real_time now);

/* It has presented that frame, and the pacer has said when the next should start. `may_hold` says
 * whether the simulation thread is apart, and the pace is `auto`. Returns when the presenter itself
 * may go on. */
struct real_time gate_presented(struct gate *gate, struct pacer *pacer, bool may_hold,
                                struct real_time release, struct real_time now);

/* What the simulation thread is to do. */
struct gate_wait {
    struct real_time until; /* It may pass if this is 0. Otherwise it waits, and asks again. */
    uint32_t turn;          /* The wait ends early when the gate's turn is no longer this. */
};

/* The simulation thread came to the gate at `since`. */
struct gate_wait gate_try(struct gate *gate, struct real_time since, struct real_time now);

/* A game whose presenter drops the frames that it has no time for is held back by its limiter
 * alone. Once that is lifted, this keeps its simulation thread from running away. The thread calls
 * the first function once in each frame, and then the second as it does gate_try. */
void gate_count_frame(struct gate *gate);
struct gate_wait gate_try_keeping_step(struct gate *gate, struct real_time since,
                                       struct real_time now);
