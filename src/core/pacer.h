/* When one window's frames are due. All times are real; the caller does the waiting. */
#ifndef TICKWARP_CORE_PACER_H
#define TICKWARP_CORE_PACER_H

#include <stdbool.h>

#include "core/text.h"
#include "core/units.h"
#include "core/window.h"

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
    struct window work;
    struct window oversleep;
};

/* May be called every frame. A new cap applies from the frame being made. */
void pacer_set_cap(struct pacer *pacer, struct ratio fps);

/* The game has a frame ready. Returns when to present it, which may be past. */
struct real_time pacer_ready(struct pacer *pacer, enum pace pace, struct real_time now);

/* The present has returned. Returns when to let the game go on, which may be past. */
struct real_time pacer_presented(struct pacer *pacer, enum pace pace, struct real_time now);

/* A wait that must be exact sleeps until this, which may be past, and spins for the rest. */
struct real_time pacer_wake_time(const struct pacer *pacer, struct real_time until);

/* Reports how late such a sleep ended. */
void pacer_woke(struct pacer *pacer, int64_t late_ns);

#endif
