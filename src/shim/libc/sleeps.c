/* The sleeps. glibc's own calls between them never reach a preload, so each needs its hook. */
#include <errno.h>

#include "base/clock.h"
#include "shim/host/next.h"
#include "shim/libc/wait.h"

/* Returns 0 or an error number, as clock_nanosleep does. */
static int sleep_through(struct wait *wait, struct timespec *left)
{
    int error = 0;
    const sigset_t *mask = wait_block(wait, NULL);
    do {
        const struct timespec *span = wait_span(wait);
        if (ns_from_timespec(span) == 0)
            next.pthread_testcancel();
        else if (mask)
            error = next.ppoll(NULL, 0, span, mask) < 0 ? errno : 0;
        else
            error = next.clock_nanosleep(CLOCK_MONOTONIC, 0, span, NULL);
    } while (error == 0 && !wait_expire(wait));
    wait_unblock(wait);
    errno = wait->saved_errno;
    if (error == EINTR && left)
        *left = wait_left(wait);
    return error;
}

static int sleep_setting_errno(struct wait *wait, struct timespec *left)
{
    int error = sleep_through(wait, left);
    if (error)
        errno = error;
    return error ? -1 : 0;
}

static bool can_sleep_on(clockid_t clock)
{
    return clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME || clock == CLOCK_BOOTTIME ||
           clock == CLOCK_TAI;
}

EXPORT int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                           struct timespec *left)
{
    struct wait wait;
    bool absolute = flags & TIMER_ABSTIME;
    if (time_is_unwatched() || !can_sleep_on(clock) ||
        !(absolute ? wait_until(&wait, WAIT_SLEEP, clock, time)
                   : wait_for(&wait, WAIT_SLEEP, time)))
        return next.clock_nanosleep(clock, flags, time, left);
    return sleep_through(&wait, absolute ? NULL : left);
}

EXPORT int nanosleep(const struct timespec *span, struct timespec *left)
{
    struct wait wait;
    if (time_is_unwatched() || !wait_for(&wait, WAIT_SLEEP, span))
        return next.nanosleep(span, left);
    return sleep_setting_errno(&wait, left);
}

EXPORT int usleep(useconds_t span_us)
{
    struct wait wait;
    struct timespec span = timespec_from_ns(span_us * NS_PER_US);
    if (time_is_unwatched() || !wait_for(&wait, WAIT_SLEEP, &span))
        return next.usleep(span_us);
    return sleep_setting_errno(&wait, NULL);
}

EXPORT unsigned sleep(unsigned span_s)
{
    struct wait wait;
    struct timespec span = timespec_from_ns(span_s * NS_PER_S);
    if (time_is_unwatched() || !wait_for(&wait, WAIT_SLEEP, &span))
        return next.sleep(span_s);
    return sleep_setting_errno(&wait, &span) == 0 ? 0 : (unsigned)span.tv_sec;
}

EXPORT int thrd_sleep(const struct timespec *span, struct timespec *left)
{
    struct wait wait;
    if (time_is_unwatched() || !wait_for(&wait, WAIT_SLEEP, span))
        return next.thrd_sleep(span, left);
    int error = sleep_through(&wait, left);
    if (error == 0)
        return 0;
    return error == EINTR ? -1 : -2;
}
