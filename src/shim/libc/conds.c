/* Timed waits on condition variables.
 *
 * Between two tries of a long wait nobody is waiting, and a signal sent then would be lost. Waking
 * the caller each time would be allowed, but much code takes any wake-up for a signal. So signals
 * are counted, and the caller is woken only if there may have been one. */
#include <errno.h>

#include "shim/frame/beat.h"
#include "shim/host/next.h"
#include "shim/libc/wait.h"

#define BUCKETS 509

/* Condition variables that fall into one bucket may cause each other a spurious wake-up. */
static struct bucket {
    _Atomic unsigned waiters;
    _Atomic unsigned signals;
} buckets[BUCKETS];

static struct bucket *bucket_of(const void *cond)
{
    return &buckets[(uintptr_t)cond / sizeof(long) % BUCKETS];
}

static void count_signal(const void *cond)
{
    session_ensure();
    struct bucket *bucket = bucket_of(cond);
    if (bucket->waiters)
        bucket->signals++;
}

/* glibc has no call that tells a condition variable's attributes. Each is a bit, whose place is
 * found by comparing two fresh ones, so that no private layout is assumed. */
static bool has_attribute(const pthread_cond_t *cond, _Atomic int *known_bit,
                          int (*set)(pthread_condattr_t *, int), int value)
{
    int bit = *known_bit;
    if (bit < 0) {
        pthread_cond_t plain = PTHREAD_COND_INITIALIZER;
        pthread_cond_t marked = PTHREAD_COND_INITIALIZER;
        pthread_condattr_t attributes;
        pthread_condattr_init(&attributes);
        set(&attributes, value);
        pthread_cond_init(&marked, &attributes);
        for (bit = 0; bit < (int)sizeof(plain) * 8 - 1; bit++) {
            if ((plain.__size[bit / 8] ^ marked.__size[bit / 8]) >> bit % 8 & 1)
                break;
        }
        *known_bit = bit;
    }
    return __atomic_load_n(&cond->__size[bit / 8], __ATOMIC_RELAXED) >> bit % 8 & 1;
}

static clockid_t clock_of(const pthread_cond_t *cond)
{
    static _Atomic int bit = -1;
    bool monotonic = has_attribute(cond, &bit, next.pthread_condattr_setclock, CLOCK_MONOTONIC);
    return monotonic ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

/* Signals from another process cannot be counted, so a shared condition wakes its caller after each
 * try. */
static bool is_shared(const pthread_cond_t *cond)
{
    static _Atomic int bit = -1;
    return has_attribute(cond, &bit, next.pthread_condattr_setpshared, PTHREAD_PROCESS_SHARED);
}

/* `timed_wait` is the function to call, or NULL for pthread_cond_clockwait. */
static int wait_through(__typeof__(pthread_cond_timedwait) *timed_wait, bool shared,
                        pthread_cond_t *cond, pthread_mutex_t *mutex, clockid_t clock,
                        const struct timespec *deadline)
{
    struct wait wait;
    struct bucket *bucket = bucket_of(cond);
    bool is_ours = wait_until(&wait, WAIT_SYNC, clock, deadline);
    int error;
    bucket->waiters++; /* A cancelled thread leaves this too high, which is harmless. */
    for (unsigned signals = bucket->signals;;) {
        const struct timespec *until = is_ours ? wait_deadline(&wait, clock) : deadline;
        error = timed_wait ? timed_wait(cond, mutex, until)
                           : next.pthread_cond_clockwait(cond, mutex, clock, until);
        if (error != ETIMEDOUT || !is_ours || (bucket->signals == signals && wait_expire(&wait)))
            break;
        error = 0;
        if (shared || bucket->signals != signals)
            break;
    }
    bucket->waiters--;
    return error;
}

#define WAIT_PARAMETERS pthread_cond_t *restrict cond, pthread_mutex_t *restrict mutex
#define DEADLINE const struct timespec *restrict deadline

#define SIGNAL_HOOK(name, type, real)                                                              \
    EXPORT int name(type *cond)                                                                    \
    {                                                                                              \
        count_signal(cond);                                                                        \
        int result = real(cond);                                                                   \
        if (beat_watches(CALLER))                                                                  \
            beat_note_wake(SITE_OF(CALLER));                                                       \
        return result;                                                                             \
    }

#ifdef OLD_COND_VERSION
/* Here these functions have two versions, with different layouts, and each must reach its own. */
#define TWO_VERSIONS(name)                                                                         \
    EXPORT __typeof__(name) old_##name, new_##name;                                                \
    __asm__(".symver old_" #name ", " #name "@" OLD_COND_VERSION);                                 \
    __asm__(".symver new_" #name ", " #name "@@GLIBC_2.3.2");
#define NEW(name) new_##name

TWO_VERSIONS(pthread_cond_timedwait)
TWO_VERSIONS(pthread_cond_signal)
TWO_VERSIONS(pthread_cond_broadcast)

int old_pthread_cond_timedwait(WAIT_PARAMETERS, DEADLINE)
{
    if (time_is_unwatched())
        return next.old.pthread_cond_timedwait(cond, mutex, deadline);
    /* A program that is linked to a sanitizer names no version, and so comes here with the new
     * layout. */
    if (next.old.pthread_cond_timedwait == next.pthread_cond_timedwait)
        return new_pthread_cond_timedwait(cond, mutex, deadline);
    return wait_through(next.old.pthread_cond_timedwait, false, cond, mutex, CLOCK_REALTIME,
                        deadline);
}

SIGNAL_HOOK(old_pthread_cond_signal, pthread_cond_t, next.old.pthread_cond_signal)
SIGNAL_HOOK(old_pthread_cond_broadcast, pthread_cond_t, next.old.pthread_cond_broadcast)
#else
#define NEW(name) name
#endif

SIGNAL_HOOK(NEW(pthread_cond_signal), pthread_cond_t, next.pthread_cond_signal)
SIGNAL_HOOK(NEW(pthread_cond_broadcast), pthread_cond_t, next.pthread_cond_broadcast)
SIGNAL_HOOK(cnd_signal, cnd_t, next.cnd_signal)
SIGNAL_HOOK(cnd_broadcast, cnd_t, next.cnd_broadcast)

EXPORT int NEW(pthread_cond_timedwait)(WAIT_PARAMETERS, DEADLINE)
{
    if (time_is_unwatched())
        return next.pthread_cond_timedwait(cond, mutex, deadline);
    return wait_through(next.pthread_cond_timedwait, is_shared(cond), cond, mutex, clock_of(cond),
                        deadline);
}

EXPORT int pthread_cond_clockwait(WAIT_PARAMETERS, clockid_t clock, DEADLINE)
{
    if (time_is_unwatched())
        return next.pthread_cond_clockwait(cond, mutex, clock, deadline);
    return wait_through(NULL, is_shared(cond), cond, mutex, clock, deadline);
}

static int c11_timed_wait(WAIT_PARAMETERS, DEADLINE)
{
    int result = next.cnd_timedwait((cnd_t *)cond, (mtx_t *)mutex, deadline);
    if (result == thrd_success)
        return 0;
    return result == thrd_timedout ? ETIMEDOUT : EINVAL;
}

EXPORT int cnd_timedwait(cnd_t *restrict cond, mtx_t *restrict mutex, DEADLINE)
{
    if (time_is_unwatched())
        return next.cnd_timedwait(cond, mutex, deadline);
    int error = wait_through(c11_timed_wait, false, (pthread_cond_t *)cond,
                             (pthread_mutex_t *)mutex, CLOCK_REALTIME, deadline);
    if (error == 0)
        return thrd_success;
    return error == ETIMEDOUT ? thrd_timedout : thrd_error;
}
