#include "shim/wine/timers.h"

/* Handles are multiples of 4, so these two are not handles. */
#define SLOT_EMPTY 0
#define SLOT_BUSY 1
/* The server starts a timer's period a little after we have noted it, by at most this much. */
#define SERVER_LAG_NS (5 * NS_PER_MS)

static struct wine_timer_slot *slot_of(struct wine_timers *timers, uint32_t handle)
{
    return &timers->slots[handle / 4 % WINE_TIMER_SLOTS];
}

void wine_timers_set(struct wine_timers *timers, struct wine_timer timer)
{
    struct wine_timer_slot *slot = slot_of(timers, timer.handle);
    if (atomic_exchange(&slot->handle, SLOT_BUSY) == SLOT_BUSY)
        return;
    slot->period_ms = timer.period_ms;
    slot->due_ns = timer.due.ns;
    slot->handle = timer.handle;
}

void wine_timers_forget(struct wine_timers *timers, uint32_t handle)
{
    struct wine_timer_slot *slot = slot_of(timers, handle);
    if (handle > SLOT_BUSY && slot->handle == handle)
        atomic_compare_exchange_strong(&slot->handle, &handle, SLOT_EMPTY);
}

bool wine_timers_find(struct wine_timers *timers, uint32_t handle, struct wine_timer *found)
{
    struct wine_timer_slot *slot = slot_of(timers, handle);
    if (handle <= SLOT_BUSY || slot->handle != handle)
        return false;
    *found = (struct wine_timer){handle, slot->period_ms, {slot->due_ns}};
    return slot->handle == handle && found->due.ns < NS_FOREVER;
}

bool wine_timers_is_unchanged(struct wine_timers *timers, struct wine_timer timer)
{
    struct wine_timer found;
    return wine_timers_find(timers, timer.handle, &found) && found.due.ns == timer.due.ns;
}

/* Returns the timer's first signal after `after_ns`. */
static int64_t signal_after(struct wine_timer timer, int64_t after_ns)
{
    int64_t period_ns = timer.period_ms * NS_PER_MS;
    if (timer.due.ns > after_ns)
        return timer.due.ns;
    if (period_ns == 0)
        return NS_FOREVER;
    return after_ns + period_ns - (after_ns - timer.due.ns) % period_ns;
}

void wine_timers_take(struct wine_timers *timers, struct wine_timer timer, struct game_time now)
{
    int64_t was_ns = timer.due.ns;
    timer.due.ns = min64(was_ns, now.ns);
    atomic_compare_exchange_strong(&slot_of(timers, timer.handle)->due_ns, &was_ns,
                                   signal_after(timer, now.ns));
}

struct game_time wine_timer_next(struct wine_timer timer, struct game_time now)
{
    return (struct game_time){signal_after(timer, now.ns - SERVER_LAG_NS)};
}
