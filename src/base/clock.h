/* The machine's own clocks, whatever is preloaded into this process. Safe in a signal handler. */
#ifndef TICKWARP_BASE_CLOCK_H
#define TICKWARP_BASE_CLOCK_H

#include <time.h>

#include "time/timeline.h"

/* Makes a system call by default. The shim points it at a function that does not. */
extern int (*clock_source)(clockid_t clock, struct timespec *out);

static inline int64_t clock_read_ns(clockid_t clock)
{
    struct timespec time;
    clock_source(clock, &time);
    return time.tv_sec * NS_PER_S + time.tv_nsec;
}

static inline struct real_time clock_now(void)
{
    return (struct real_time){clock_read_ns(CLOCK_MONOTONIC)};
}

/* Which epoch a clock counts from, or EPOCH_COUNT if it stays real, as CPU clocks do. */
static inline enum epoch clock_epoch(clockid_t clock)
{
    switch (clock) {
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_COARSE:
        return EPOCH_MONOTONIC;
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_REALTIME_ALARM:
        return EPOCH_REALTIME;
    case CLOCK_MONOTONIC_RAW:
        return EPOCH_RAW;
    case CLOCK_BOOTTIME:
    case CLOCK_BOOTTIME_ALARM:
        return EPOCH_BOOTTIME;
    case CLOCK_TAI:
        return EPOCH_TAI;
    default:
        return EPOCH_COUNT;
    }
}

/* Bends the timeline, if it is not bent yet, with each clock's epoch as it is now. */
void clock_bend(struct timeline *timeline);

/* Bends it if need be. Returns false if another writer has the turn. */
bool clock_set_speed(struct timeline *timeline, double speed);

#endif
