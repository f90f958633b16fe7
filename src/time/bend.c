#include "time/bend.h"

#include "base/clock.h"

void bend_timeline(struct timeline *timeline)
{
    static const clockid_t clocks[EPOCH_COUNT] = {
        [EPOCH_REALTIME] = CLOCK_REALTIME,
        [EPOCH_RAW] = CLOCK_MONOTONIC_RAW,
        [EPOCH_BOOTTIME] = CLOCK_BOOTTIME,
        [EPOCH_TAI] = CLOCK_TAI,
    };
    if (timeline_is_bent(timeline))
        return;
    int64_t epoch_ns[EPOCH_COUNT] = {[EPOCH_MONOTONIC] = 0};
    for (int i = EPOCH_MONOTONIC + 1; i < EPOCH_COUNT; i++) {
        /* The time between the two reads is an error. In this order it can only move the clock
         * forward, and the smallest of a few tries is kept. */
        epoch_ns[i] = INT64_MAX;
        for (int try = 0; try < 3; try++) {
            struct real_time base = clock_now();
            epoch_ns[i] = min64(epoch_ns[i], clock_read_ns(clocks[i]) - base.ns);
        }
    }
    timeline_bend(timeline, epoch_ns);
}

bool bend_to_speed(struct timeline *timeline, double speed)
{
    if (speed == 1.0 && !timeline_is_bent(timeline))
        return true;
    bend_timeline(timeline);
    int64_t ticket = timeline_lock(timeline, clock_now);
    if (!ticket)
        return false;
    timeline_set_speed(timeline, speed, clock_now);
    timeline_unlock(timeline, ticket);
    return true;
}
