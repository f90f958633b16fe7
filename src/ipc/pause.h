/* A pause, as the shared page holds it. Any number of commands may change it at once, also from a
 * signal handler. A struct pause that is all zero is a game that runs. */
#pragma once

#include <stdatomic.h>

#include "base/units.h"

#define PAUSE_STEPS_MAX 1000000

/* A state above PAUSE_HOLDING is a pause with that many more frames to step through. */
enum {
    PAUSE_OFF = 0,
    PAUSE_HOLDING = 1,
};

struct pause {
    _Atomic uint32_t state;
    /* The game writes the next four. It keeps moving the two real times on while it is paused, so
     * they run out if it dies. See shim/control/pause_point.h. */
    _Atomic uint32_t steps_taken;
    _Atomic int64_t confirmed_until_ns;
    _Atomic int64_t leader_until_ns;
    _Atomic int32_t leader; /* the thread that takes the steps, or 0 */
    uint32_t unused;
    _Atomic int64_t lease_until_ns; /* See pause_keep_until. */
};

void pause_begin(struct pause *pause);
void pause_end(struct pause *pause);
void pause_toggle(struct pause *pause);

/* Lets a paused game draw this many more frames. A running game pauses first. */
void pause_add_steps(struct pause *pause, uint32_t steps);

/* Makes the pause end at this real time, unless it is called again. A launcher does so for a pause
 * that a hotkey began, which no key could end once the launcher has died. The four functions above
 * clear the lease. */
void pause_keep_until(struct pause *pause, struct real_time until);
bool pause_is_leased(const struct pause *pause);
void pause_end_if_expired(struct pause *pause, struct real_time now);

/* Uses up one of those steps. Returns false if none is left. */
bool pause_take_step(struct pause *pause);

bool pause_is_on(const struct pause *pause);
uint32_t pause_steps_left(const struct pause *pause);

/* Whether the pause is on and has no steps left, so that the game may not draw. */
bool pause_is_holding(const struct pause *pause);

/* Whether that is so, and the game has confirmed that it stopped. */
bool pause_is_confirmed(const struct pause *pause, struct real_time now);

/* Makes a paused game notice a change at once, and not at its next look. */
void pause_wake_game(struct pause *pause);
