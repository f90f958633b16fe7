/* When one window's frames are due. All times are real; the caller does the waiting.
 *
 * Each frame calls pacer_ready, pacer_drawn and pacer_presented, in that order. */
#ifndef TICKWARP_TIME_PACER_H
#define TICKWARP_TIME_PACER_H

#include <stdbool.h>

#include "base/text.h"
#include "base/units.h"
#include "time/samples.h"

#define PACER_SPIN_MAX_NS (250 * NS_PER_US)

enum pace {
    PACE_AUTO,
    PACE_SMOOTH,
    PACE_LATENCY,
};

/* All zero is a pacer with no cap. */
struct pacer {
    struct ratio fps;
    int64_t period_ns;
    int64_t period_rest; /* in 1/fps.num of a nanosecond, as is `carry` */
    int64_t carry;
    int64_t deadline_ns; /* of the frame being made */
    int64_t released_ns; /* when the game was to start on it; 0 before the first frame */
    int64_t ready_ns;
    int64_t due_ns;
    int64_t swap_ns;
    int64_t load_ns;      /* a running mean of what a frame takes without our waits */
    int mixed_for;        /* counts down from a quick frame in a game that is too slow on average */
    int slow_streak;      /* frames in a row that took longer than a period */
    int64_t gpu_floor_ns; /* about the least that the GPU has lately needed after that */
    /* From release until drawn. It leaves out the swap, so waiting for vsync does not feed it. */
    struct window work;
    struct window oversleep;
};

/* May be called every frame. A new cap applies from the frame being made. */
void pacer_set_cap(struct pacer *pacer, struct ratio fps);

/* The cap changes during a wait that was to last until `until`. Returns the wait's new end. */
struct real_time pacer_recap(struct pacer *pacer, struct ratio fps, struct real_time until,
                             struct real_time now);

/* The game was held by something else until now. Its next frame is due a period later. */
void pacer_restart(struct pacer *pacer, struct real_time now);

/* The game has handed a frame to the GPU. Returns when to present it, which may be past. */
struct real_time pacer_ready(struct pacer *pacer, enum pace pace, struct real_time now);

/* The GPU is still drawing it. Returns when to look again. */
struct real_time pacer_next_look(const struct pacer *pacer, struct real_time now);

/* The GPU was seen to have drawn it; or, with `in_time` false, time ran out first. */
void pacer_drawn(struct pacer *pacer, struct real_time now, bool in_time);

/* The present has returned. Returns when to let the game go on, which may be past. */
struct real_time pacer_presented(struct pacer *pacer, enum pace pace, struct real_time now);

/* A wait that must be exact sleeps until this, which may be past, and spins for the rest. */
struct real_time pacer_wake_time(const struct pacer *pacer, struct real_time until);

/* Reports how late such a sleep ended. */
void pacer_woke(struct pacer *pacer, int64_t late_ns);

#endif
