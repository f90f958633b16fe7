#include "ipc/pause.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

void pause_begin(struct pause *pause)
{
    pause->lease_until_ns = 0;
    pause->state = PAUSE_HOLDING;
}

void pause_end(struct pause *pause)
{
    pause->lease_until_ns = 0;
    pause->state = PAUSE_OFF;
}

void pause_toggle(struct pause *pause)
{
    pause->lease_until_ns = 0;
    uint32_t seen = pause->state;
    while (!atomic_compare_exchange_weak(&pause->state, &seen, seen ? PAUSE_OFF : PAUSE_HOLDING))
        continue;
}

void pause_add_steps(struct pause *pause, uint32_t steps)
{
    pause->lease_until_ns = 0;
    uint32_t seen = pause->state;
    while (!atomic_compare_exchange_weak(
        &pause->state, &seen, (uint32_t)min64(max64(seen, PAUSE_HOLDING) + steps, INT32_MAX)))
        continue;
}

void pause_keep_until(struct pause *pause, struct real_time until)
{
    pause->lease_until_ns = until.ns;
}

bool pause_is_leased(const struct pause *pause)
{
    return pause->lease_until_ns;
}

void pause_end_if_expired(struct pause *pause, struct real_time now)
{
    int64_t until_ns = pause->lease_until_ns;
    if (until_ns && now.ns > until_ns)
        pause_end(pause);
}

bool pause_take_step(struct pause *pause)
{
    uint32_t seen = pause->state;
    while (seen > PAUSE_HOLDING && !atomic_compare_exchange_weak(&pause->state, &seen, seen - 1))
        continue;
    return seen > PAUSE_HOLDING;
}

bool pause_is_on(const struct pause *pause)
{
    return pause->state != PAUSE_OFF;
}

uint32_t pause_steps_left(const struct pause *pause)
{
    return (uint32_t)max64((int64_t)pause->state - PAUSE_HOLDING, 0);
}

bool pause_is_holding(const struct pause *pause)
{
    return pause->state == PAUSE_HOLDING;
}

bool pause_is_confirmed(const struct pause *pause, struct real_time now)
{
    return pause_is_holding(pause) && now.ns < pause->confirmed_until_ns;
}

void pause_wake_game(struct pause *pause)
{
    syscall(SYS_futex, &pause->state, FUTEX_WAKE, INT32_MAX);
}
