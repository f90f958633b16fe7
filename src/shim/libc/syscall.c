/* Clock reads and waits that are made through syscall(), as libstdc++, GLib and Wine do. */
#include <errno.h>
#include <linux/futex.h>
#include <stdarg.h>
#include <sys/syscall.h>

#include "shim/frame/beat.h"
#include "shim/host/next.h"
#include "shim/libc/clocks.h"
#include "shim/libc/namespaces.h"
#include "shim/libc/time64.h"
#include "shim/libc/wait.h"

#define ARGUMENTS 6

/* From Linux 5.14 and 5.16, and the same on every architecture. */
#ifndef FUTEX_LOCK_PI2
#define FUTEX_LOCK_PI2 13
#endif
#ifndef SYS_futex_waitv
#define SYS_futex_waitv 449
#endif

static long pass_on(long number, const long a[ARGUMENTS])
{
    return next.syscall(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

/* The timeout is the fourth argument: a span if `relative`, and otherwise a time on `clock`. In 32
 * bits, all but the oldest call take a wide one. */
static long futex_wait(long number, long a[ARGUMENTS], bool relative, clockid_t clock)
{
    struct wait wait;
    bool is_wide = sizeof(time_t) == 4 && number != SYS_futex;
    if (!a[3])
        return pass_on(number, a);
    struct timespec timeout = is_wide ? time64_narrow((void *)a[3]) : *(struct timespec *)a[3];
    if (!(relative ? wait_for(&wait, WAIT_SYNC, &timeout)
                   : wait_until(&wait, WAIT_SYNC, clock, &timeout)))
        return pass_on(number, a);
    long result;
    do {
        const struct timespec *try = relative ? wait_span(&wait) : wait_deadline(&wait, clock);
        struct timespec64 wide = time64_widen(try);
        result = next.syscall(number, a[0], a[1], a[2], is_wide ? (void *)&wide : (void *)try, a[4],
                              a[5]);
    } while (result < 0 && errno == ETIMEDOUT && !wait_expire(&wait));
    return result;
}

static long futex_wake(long number, const long a[ARGUMENTS], const void *caller)
{
    long result = pass_on(number, a);
    if (session.watches_threads)
        beat_note_wake(SITE_OF(caller));
    return result;
}

static long futex(long number, long a[ARGUMENTS], const void *caller)
{
    clockid_t clock = a[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    switch ((int)a[1] & FUTEX_CMD_MASK) {
    case FUTEX_WAIT:
        return futex_wait(number, a, true, clock);
    case FUTEX_LOCK_PI:
        return futex_wait(number, a, false, CLOCK_REALTIME);
    case FUTEX_WAIT_BITSET:
    case FUTEX_WAIT_REQUEUE_PI:
    case FUTEX_LOCK_PI2:
        return futex_wait(number, a, false, clock);
    case FUTEX_WAKE:
    case FUTEX_WAKE_BITSET:
        return futex_wake(number, a, caller);
    default: /* The fourth argument is a count, or is left over in a register. */
        return pass_on(number, a);
    }
}

static long setting_errno(int error)
{
    if (error)
        errno = error;
    return error ? -1 : 0;
}

EXPORT long syscall(long number, ...)
{
    long a[ARGUMENTS];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < ARGUMENTS; i++)
        a[i] = va_arg(list, long);
    va_end(list);
    if (number == SYS_unshare || number == SYS_setns)
        return namespaces_call(number, (int)a[0], (int)a[1]);
    if (time_is_unwatched())
        return pass_on(number, a);

    switch (number) {
    case SYS_clock_gettime:
        return a[1] ? clocks_read((clockid_t)a[0], (void *)a[1], CALLER) : pass_on(number, a);
    case SYS_gettimeofday:
        return a[0] ? gettimeofday((void *)a[0], (void *)a[1]) : pass_on(number, a);
#ifdef SYS_time
    case SYS_time:
        return time((void *)a[0]);
#endif
    case SYS_nanosleep:
        return nanosleep((void *)a[0], (void *)a[1]);
    case SYS_clock_nanosleep:
        return setting_errno(
            clock_nanosleep((clockid_t)a[0], (int)a[1], (void *)a[2], (void *)a[3]));
#ifdef SYS_futex_time64
    case SYS_clock_gettime64:
        return __clock_gettime64((clockid_t)a[0], (void *)a[1]);
    case SYS_clock_nanosleep_time64:
        return setting_errno(
            __clock_nanosleep_time64((clockid_t)a[0], (int)a[1], (void *)a[2], (void *)a[3]));
    case SYS_futex_time64:
#endif
    case SYS_futex:
        return futex(number, a, CALLER);
    case SYS_futex_waitv:
        return futex_wait(number, a, false, (clockid_t)a[4]);
    default:
        return pass_on(number, a);
    }
}
