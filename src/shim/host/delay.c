#include "shim/host/delay.h"

#include <errno.h>
#include <sys/syscall.h>

#include "base/clock.h"
#include "shim/host/next.h"

struct real_time delay_roughly(struct real_time until, struct real_time now)
{
    struct timespec deadline = timespec_from_ns(until.ns);
    while (now.ns < until.ns) {
        long failed =
            next.syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
        now = clock_now();
        if (failed && errno != EINTR)
            break;
    }
    return now;
}

struct real_time delay_for(int64_t span_ns)
{
    struct real_time now = clock_now();
    return delay_roughly((struct real_time){now.ns + span_ns}, now);
}

struct real_time delay_exactly(struct pacer *pacer, struct real_time until, struct real_time now)
{
    struct real_time wake = pacer_wake_time(pacer, until);
    if (now.ns < wake.ns) {
        now = delay_roughly(wake, now);
        pacer_woke(pacer, now.ns - wake.ns);
    }
    while (now.ns < until.ns)
        now = clock_now();
    return now;
}
