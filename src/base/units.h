/* Time units, and the small arithmetic that every part shares. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

/* About 73 years. Longer times saturate here, so that a sum of three cannot overflow. */
#define NS_FOREVER (INT64_C(1) << 61)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Instants on the two monotonic clocks. They are distinct types so that mixing them is an error. */
struct real_time {
    int64_t ns;
};
struct game_time {
    int64_t ns;
};

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t clamp64(int64_t value, int64_t low, int64_t high)
{
    return min64(max64(value, low), high);
}

static inline int64_t ns_from_parts(int64_t seconds, int64_t ns)
{
    return clamp64(seconds, -NS_FOREVER / NS_PER_S, NS_FOREVER / NS_PER_S) * NS_PER_S + ns;
}

static inline int64_t ns_from_timespec(const struct timespec *time)
{
    return ns_from_parts(time->tv_sec, time->tv_nsec);
}

static inline bool timespec_is_valid(const struct timespec *time)
{
    return time && time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < NS_PER_S;
}

/* Negative times become zero. */
static inline struct timespec timespec_from_ns(int64_t ns)
{
    uint64_t whole =
        (uint64_t)clamp64(ns, 0, sizeof(time_t) == 8 ? INT64_MAX : INT32_MAX * NS_PER_S);
    return (struct timespec){(time_t)(whole / NS_PER_S), (long)(whole % NS_PER_S)};
}
