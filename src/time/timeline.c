#include "time/timeline.h"

#define LOCK_TIMEOUT_NS (200 * NS_PER_US)
#define LOCK_STALE_NS NS_PER_S

void timeline_init(struct timeline *timeline)
{
    *timeline = (struct timeline)TIMELINE_INITIAL;
}

void timeline_bend(struct timeline *timeline, const int64_t epoch_ns[EPOCH_COUNT])
{
    for (int i = 0; i < EPOCH_COUNT; i++) {
        int64_t unset = EPOCH_UNSET;
        atomic_compare_exchange_strong(&timeline->epoch_ns[i], &unset, epoch_ns[i]);
    }
    timeline->bent = 1;
}

int64_t timeline_lock(struct timeline *timeline, real_clock now)
{
    for (int64_t start_ns = now().ns, at_ns = start_ns; at_ns - start_ns < LOCK_TIMEOUT_NS;
         at_ns = now().ns) {
        int64_t locked_ns = timeline->locked_ns;
        bool is_free = locked_ns == 0 || locked_ns < at_ns - LOCK_STALE_NS ||
                       locked_ns > at_ns + LOCK_STALE_NS;
        if (is_free && atomic_compare_exchange_strong(&timeline->locked_ns, &locked_ns, at_ns))
            return at_ns;
    }
    return 0;
}

void timeline_unlock(struct timeline *timeline, int64_t ticket)
{
    atomic_compare_exchange_strong(&timeline->locked_ns, &ticket, 0);
}

void timeline_set_speed(struct timeline *timeline, double speed, real_clock now)
{
    timeline_read(timeline, now); /* This completes a change whose writer died. */
    uint32_t version = timeline->version + 1;
    const struct timeline_segment *old = &timeline->segments[(version - 1) % 2];
    struct timeline_segment *next = &timeline->segments[version % 2];
    next->real_ns = old->change_ns;
    next->game_ns = timeline_at_change(old, old->change_ns);
    next->rate_before = old->rate;
    next->rate = (uint64_t)(speed * (double)RATE_ONE + 0.5);
    /* The mark differs for each version, so that a slow reader of an older one cannot
     * replace it. */
    next->change_ns = -1 - (int64_t)version;
    timeline->version = version;
    timeline_read(timeline, now);
}

void timeline_ensure_ceiling(struct timeline *timeline, real_clock now)
{

    if (timeline->ceiling_ns == NO_CEILING)
        timeline->ceiling_ns = -now().ns;
    timeline_read(timeline, now);
}

void timeline_stop(struct timeline *timeline, real_clock now)
{
    if (timeline_read(timeline, now).withheld_ns > 0)
        return;
    timeline->ceiling_ns = NO_CEILING;
    timeline_ensure_ceiling(timeline, now);
}

struct game_time timeline_allow(struct timeline *timeline, struct game_time floor,
                                struct game_time ceiling, real_clock now)
{
    struct moment moment = timeline_read(timeline, now);
    struct game_time start = {max64(moment.game.ns, floor.ns)};
    /* The offset may go down here. Readers do not see that, as the old ceiling is still
     * in place. */
    timeline->offset_ns += start.ns - moment.game.ns - moment.withheld_ns;
    timeline->ceiling_ns = max64(max64(ceiling.ns, start.ns), timeline->ceiling_ns);
    return start;
}

void timeline_warp(struct timeline *timeline, int64_t by_ns)
{
    if (by_ns <= 0)
        return;
    timeline->offset_ns += by_ns;
    timeline->steps.even_offset_ns += by_ns;
}

void timeline_raise_ceiling(struct timeline *timeline, int64_t ns)
{
    int64_t ceiling_ns = timeline->ceiling_ns;
    while (ceiling_ns < ns &&
           !atomic_compare_exchange_weak(&timeline->ceiling_ns, &ceiling_ns, ns)) {
    }
}

int64_t timeline_real_span(int64_t game_ns, double speed)
{
    if (game_ns <= 0)
        return 0;
    double span = (double)game_ns / speed;
    return span >= (double)NS_FOREVER ? NS_FOREVER : (int64_t)span + 1;
}
