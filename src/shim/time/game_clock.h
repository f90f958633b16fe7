/* This process's game time. Everything here is safe in a signal handler. */
#pragma once

#include "base/clock.h"
#include "shim/session/session.h"

static inline struct moment game_clock_now(void)
{
    struct timeline *timeline = session_timeline();
    if (timeline_is_bent(timeline))
        return timeline_read(timeline, clock_now);
    struct real_time now = clock_now();
    return (struct moment){now, {now.ns}, 1.0, 0};
}

/* Returns the game time from now until `deadline`, which is on a clock that has an epoch. It stores
 * the present moment in `now`. */
int64_t game_clock_span_until(clockid_t clock, const struct timespec *deadline, struct moment *now);

/* Returns how long a wait or a timer may sleep before it looks whether the timeline has changed. */
int64_t game_clock_recheck_ns(void);

/* Moves every clock of the launch forward. It does nothing unless `by_ns` is positive. */
void game_clock_warp(int64_t by_ns);
