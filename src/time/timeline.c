#include "time/timeline.h"

#define EPOCH_UNSET INT64_MIN
#define LOCK_PATIENCE_NS (200 * NS_PER_US)
#define LOCK_STALE_NS NS_PER_S

void timeline_init(struct timeline *timeline)
{
    *timeline = (struct timeline){.quick_rate = RATE_ONE,
                                  .ceiling_ns = NO_CEILING,
                                  .segments[0] = {.rate_before = RATE_ONE, .rate = RATE_ONE}};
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

/* The game time at the segment's change of speed, less the offset. */
static int64_t timeline_turn_ns(const struct timeline_segment *segment, int64_t change_ns)
{
    return segment->game_ns + timeline_scale(change_ns - segment->real_ns, segment->rate_before);
}

struct moment timeline_read(struct timeline *timeline, real_clock now)
{
    for (;;) {
        uint32_t version = timeline->version;
        int64_t ceiling_ns = timeline->ceiling_ns;
        struct timeline_segment *segment = &timeline->segments[version & 1];
        int64_t change_ns = segment->change_ns;
        int64_t offset_ns = timeline->offset_ns;
        int64_t game_ns = timeline_turn_ns(segment, change_ns) + offset_ns;
        uint64_t rate = segment->rate;
        if (rate == 0 || rate > (uint64_t)SPEED_MAX * RATE_ONE)
            rate = RATE_ONE;
        struct real_time real = now();
        if (timeline->version != version || timeline->ceiling_ns != ceiling_ns ||
            timeline->offset_ns != offset_ns)
            continue;
        if (change_ns < 0) {
            atomic_compare_exchange_strong(&segment->change_ns, &change_ns, real.ns);
            continue;
        }
        double speed = (double)(int64_t)rate / (double)RATE_ONE;
        if (real.ns > change_ns)
            game_ns += timeline_scale(real.ns - change_ns, rate);
        if (game_ns <= ceiling_ns)
            return (struct moment){real, {game_ns}, speed, 0};
        if (ceiling_ns >= 0)
            return (struct moment){real, {ceiling_ns}, speed, game_ns - ceiling_ns};
        atomic_compare_exchange_strong(&timeline->ceiling_ns, &ceiling_ns, max64(game_ns, 0));
    }
}

bool timeline_lock(struct timeline *timeline, real_clock now)
{
    for (int64_t start_ns = now().ns, at_ns = start_ns; at_ns - start_ns < LOCK_PATIENCE_NS;
         at_ns = now().ns) {
        int64_t held_ns = timeline->locked_ns;
        bool is_free =
            held_ns == 0 || held_ns < at_ns - LOCK_STALE_NS || held_ns > at_ns + LOCK_STALE_NS;
        if (is_free && atomic_compare_exchange_strong(&timeline->locked_ns, &held_ns, at_ns))
            return true;
    }
    return false;
}

void timeline_unlock(struct timeline *timeline)
{
    timeline->locked_ns = 0;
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
    timeline->quick_change_ns = next->change_ns;
    timeline->quick_turn_ns = timeline_turn_ns(next, next->change_ns);
    timeline->quick_rate = next->rate;
    timeline->quick_version = version;
}

void timeline_stop(struct timeline *timeline, real_clock now)
{
    timeline->may_hold = 1;
    if (timeline->ceiling_ns == NO_CEILING)
        timeline->ceiling_ns = -now().ns;
    timeline_read(timeline, now);
}

void timeline_halt(struct timeline *timeline, real_clock now)
{
    if (timeline_read(timeline, now).held_ns > 0)
        return;
    timeline->ceiling_ns = NO_CEILING;
    timeline_stop(timeline, now);
}

struct game_time timeline_allow(struct timeline *timeline, struct game_time floor,
                                struct game_time ceiling, real_clock now)
{
    struct moment moment = timeline_read(timeline, now);
    struct game_time start = {max64(moment.game.ns, floor.ns)};
    /* The line comes down only while the old ceiling still hides that from readers. */
    timeline->offset_ns += start.ns - moment.game.ns - moment.held_ns;
    timeline->ceiling_ns = max64(max64(ceiling.ns, start.ns), timeline->ceiling_ns);
    return start;
}

void timeline_warp(struct timeline *timeline, int64_t by_ns)
{
    if (by_ns > 0)
        timeline->offset_ns += by_ns;
}

int64_t timeline_real_span(int64_t game_ns, double speed)
{
    if (game_ns <= 0)
        return 0;
    double span = (double)game_ns / speed;
    return span >= (double)NS_FOREVER ? NS_FOREVER : (int64_t)span + 1;
}
