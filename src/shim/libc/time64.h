/* The time types of a 32-bit program that was built with a 64-bit time_t. */
#pragma once

#include "base/units.h"

/* Only the low half of the nanoseconds is set. */
struct timespec64 {
    int64_t seconds;
    int32_t ns;
    int32_t padding;
};

/* Times past what time_t holds become its last. */
static inline struct timespec time64_narrow(const struct timespec64 *time)
{
    return (struct timespec){(time_t)clamp64(time->seconds, INT32_MIN, INT32_MAX), time->ns};
}

static inline struct timespec64 time64_widen(const struct timespec *time)
{
    return (struct timespec64){time->tv_sec, (int32_t)time->tv_nsec, 0};
}

/* Our hooks, in 32 bits. */
int __clock_gettime64(clockid_t clock, struct timespec64 *out);
int __clock_nanosleep_time64(clockid_t clock, int flags, const struct timespec64 *when,
                             struct timespec64 *left);
