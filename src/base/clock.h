/* The machine's own clocks, whatever is preloaded into this process. Safe in a signal handler. */
#pragma once

#include <time.h>

#include "base/units.h"

/* By default this makes a system call. The shim points it at the kernel's vDSO, which
 * is quicker. */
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
