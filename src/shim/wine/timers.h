/* Remembers when a Windows program's waitable timers are due, since a wait for one has no timeout
 * that would tell us. Any thread may call these functions, and none of them blocks. A timer may be
 * forgotten at any time to make room for another. The table starts as all zero. */
#pragma once

#include <stdatomic.h>

#include "base/units.h"

#define WINE_TIMER_SLOTS 256

struct wine_timer {
    uint32_t handle;
    uint32_t period_ms; /* 0 if it fires once */
    struct game_time due;
};

struct wine_timers {
    struct wine_timer_slot {
        _Atomic uint32_t handle;
        _Atomic uint32_t period_ms;
        _Atomic int64_t due_ns;
    } slots[WINE_TIMER_SLOTS];
};

void wine_timers_set(struct wine_timers *timers, struct wine_timer timer);
void wine_timers_forget(struct wine_timers *timers, uint32_t handle);

/* Returns whether the handle is a timer that is running. `found` gets it as it was last set or
 * taken, so it may be overdue. */
bool wine_timers_find(struct wine_timers *timers, uint32_t handle, struct wine_timer *found);

/* Whether nobody has set, cancelled or taken the timer since it was found. */
bool wine_timers_is_unchanged(struct wine_timers *timers, struct wine_timer timer);

/* A wait has taken the timer's signal. A periodic timer keeps to its beat, unless the signal came
 * early, in which case its next period starts now. */
void wine_timers_take(struct wine_timers *timers, struct wine_timer timer, struct game_time now);

/* Returns when a timer that is not signalled will be. That is just before `now` if the server is
 * a little late, and NS_FOREVER if its only signal has gone to a wait that we did not see. */
struct game_time wine_timer_next(struct wine_timer timer, struct game_time now);
