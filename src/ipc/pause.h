/* Whether a game may draw. It is one word, so that any number of commands can change it at once: 0
 * while the game runs, and otherwise one more than the frames that it may still step. */
#ifndef TICKWARP_IPC_PAUSE_H
#define TICKWARP_IPC_PAUSE_H

#include <stdatomic.h>

#include "base/units.h"

#define PAUSE_STEPS_MAX 1000000

enum {
    PAUSE_OFF = 0,
    PAUSE_STANDING = 1,
};

static inline void pause_begin(_Atomic uint32_t *state)
{
    *state = PAUSE_STANDING;
}

static inline void pause_end(_Atomic uint32_t *state)
{
    *state = PAUSE_OFF;
}

static inline void pause_toggle(_Atomic uint32_t *state)
{
    uint32_t seen = *state;
    while (!atomic_compare_exchange_weak(state, &seen, seen ? PAUSE_OFF : PAUSE_STANDING))
        continue;
}

/* A running game pauses, and then steps. */
static inline void pause_add_steps(_Atomic uint32_t *state, uint32_t steps)
{
    uint32_t seen = *state;
    while (!atomic_compare_exchange_weak(
        state, &seen, (uint32_t)min64(max64(seen, PAUSE_STANDING) + steps, INT32_MAX)))
        continue;
}

static inline bool pause_take_step(_Atomic uint32_t *state)
{
    uint32_t seen = *state;
    while (seen > PAUSE_STANDING && !atomic_compare_exchange_weak(state, &seen, seen - 1))
        continue;
    return seen > PAUSE_STANDING;
}

#endif
