/* Ties a timeline to the machine's clocks. This is the only unit in this folder that reads them. */
#pragma once

#include "time/timeline.h"

/* Returns the epoch that a clock counts from, or EPOCH_COUNT if it stays real, as CPU clocks do. */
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
void bend_timeline(struct timeline *timeline);

/* Sets the speed, and bends the timeline if that needs it. Returns false if another writer holds
 * the timeline's lock. */
bool bend_to_speed(struct timeline *timeline, double speed);
