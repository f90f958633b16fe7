/* The pacer works out when one window's frames are due. All its times are real, and the caller does
 * the waiting. Deadlines lie on a grid, one period apart.
 *
 * Each frame calls pacer_ready, pacer_drawn and pacer_presented, in that order. */
#pragma once

#include <stdbool.h>

#include "base/text.h"
#include "base/units.h"
#include "time/forecast.h"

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
    /* A period is seldom a whole number of nanoseconds. These count the rest, in units of
     * 1/fps.num. */
    int64_t period_rest;
    int64_t carry;

    /* These are about the frame that is being made. */
    int64_t deadline_ns;
    int64_t released_ns; /* when the game was let start on it, or 0 before the first frame */
    int64_t ready_ns;    /* when the game handed it to the GPU */
    int64_t due_ns;      /* when it is to be presented */

    bool was_held; /* The game was not let start on it at once. */

    int64_t easing_ns; /* how far the grid has still to go back, after a late frame */
    int64_t easing_step_ns;
    int64_t swap_ns;       /* how long the last present took */
    int64_t load_ns;       /* a running mean of what a frame takes without our waits */
    int mixed_frames_left; /* It counts down from a quick frame in a game that is slow on average.
                            */
    int slow_streak;       /* frames in a row that took longer than a period */
    int64_t
        gpu_floor_ns; /* about the least time that the GPU has lately needed for a ready frame */

    /* A frame's work lasts from its release until the GPU has drawn it. The present is left out, so
     * that a wait for vsync does not count as work. */
    struct forecast forecast;
    struct samples oversleep;
};

/* It may be called in every frame. A new cap applies from the frame being made. */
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

/* The GPU has drawn it. If `in_time` is false, the frame became due before that was seen. */
void pacer_drawn(struct pacer *pacer, struct real_time now, bool in_time);

/* The present has returned. Returns when to let the game go on, which may be past. */
struct real_time pacer_presented(struct pacer *pacer, enum pace pace, struct real_time now);

/* The next frame starts at this time instead. One that is ready before then was begun earlier, and
 * says nothing about the game's work. */
void pacer_release_at(struct pacer *pacer, struct real_time release);

/* The work that is measured changes from now on, as when another thread's is to count too. */
void pacer_forget_work(struct pacer *pacer);

/* An exact wait sleeps until the time that this returns, which may be past, and then spins. */
struct real_time pacer_wake_time(const struct pacer *pacer, struct real_time until);

/* Reports how late such a sleep ended. */
void pacer_woke(struct pacer *pacer, int64_t late_ns);
