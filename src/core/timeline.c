#include "core/timeline.h"

#define EPOCH_UNSET INT64_MIN

void timeline_init(struct timeline *timeline)
{
    *timeline = (struct timeline){.segments[0] = {.rate_before = RATE_ONE, .rate = RATE_ONE}};
    for (int i = 0; i < EPOCH_COUNT; i++)
        timeline->epoch_ns[i] = EPOCH_UNSET;
}

void timeline_bend(struct timeline *timeline, const int64_t epoch_ns[EPOCH_COUNT])
{
    for (int i = 0; i < EPOCH_COUNT; i++) {
        int64_t unset = EPOCH_UNSET;
        atomic_compare_exchange_strong(&timeline->epoch_ns[i], &unset, epoch_ns[i]);
    }
    timeline->bent = 1;
}

void timeline_set_speed(struct timeline *timeline, double speed, real_clock now)
{
    timeline_read(timeline, now); /* settles a change whose writer died */
    uint32_t version = timeline->version + 1;
    const struct timeline_segment *old = &timeline->segments[~version & 1];
    struct timeline_segment *next = &timeline->segments[version & 1];
    next->real_ns = old->change_ns;
    next->game_ns = timeline_turn_ns(old, old->change_ns);
    next->rate_before = old->rate;
    next->rate = (uint64_t)(speed * (double)RATE_ONE + 0.5);
    /* Unique to this version, so that a reader left over from an older one cannot settle it. */
    next->change_ns = -1 - (int64_t)version;
    timeline->version = version;
    timeline_read(timeline, now);
}

void timeline_warp(struct timeline *timeline, int64_t by_ns)
{
    if (by_ns > 0)
        timeline->warped_ns += by_ns;
}

int64_t timeline_real_span(int64_t game_ns, double speed)
{
    if (game_ns <= 0)
        return 0;
    double span = (double)game_ns / speed;
    return span >= (double)NS_FOREVER ? NS_FOREVER : (int64_t)span + 1;
}
