/* Timed waits on condition variables. */
#include <errno.h>

#include "shim/next.h"
#include "shim/wait.h"

/* glibc has no call that tells a condition variable's clock. It keeps it in a bit, whose place is
 * found by comparing two fresh ones, so that no private layout is assumed. */
static clockid_t clock_of(const pthread_cond_t *cond)
{
    static _Atomic int known_bit = -1;
    int bit = known_bit;
    if (bit < 0) {
        pthread_cond_t plain = PTHREAD_COND_INITIALIZER;
        pthread_cond_t monotonic = PTHREAD_COND_INITIALIZER;
        pthread_condattr_t attributes;
        pthread_condattr_init(&attributes);
        pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
        pthread_cond_init(&monotonic, &attributes);
        for (bit = 0; bit < (int)sizeof(plain) * 8 - 1; bit++) {
            if ((plain.__size[bit / 8] ^ monotonic.__size[bit / 8]) >> bit % 8 & 1)
                break;
        }
        known_bit = bit;
    }
    char byte = __atomic_load_n(&cond->__size[bit / 8], __ATOMIC_RELAXED);
    return byte >> bit % 8 & 1 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

/* Waiting again could miss a signal sent in between, so a try that times out too early is
 * reported as a spurious wake-up, which callers must expect anyway. */
static int outcome(struct wait *wait, int error)
{
    return error == ETIMEDOUT && !wait_expire(wait) ? 0 : error;
}

static int timed_wait(__typeof__(pthread_cond_timedwait) *real, clockid_t clock,
                      pthread_cond_t *cond, pthread_mutex_t *mutex, const struct timespec *deadline)
{
    struct wait wait;
    if (!wait_until(&wait, WAIT_SYNC, clock, deadline))
        return real(cond, mutex, deadline);
    return outcome(&wait, real(cond, mutex, wait_deadline(&wait, clock)));
}

#if defined(__x86_64__) || defined(__i386__)
/* Here the function has two versions, with different layouts, and each must reach its own. */
#ifdef __x86_64__
__asm__(".symver old_cond_timedwait, pthread_cond_timedwait@GLIBC_2.2.5");
#else
__asm__(".symver old_cond_timedwait, pthread_cond_timedwait@GLIBC_2.0");
#endif
__asm__(".symver new_cond_timedwait, pthread_cond_timedwait@@GLIBC_2.3.2");

EXPORT __typeof__(pthread_cond_timedwait) old_cond_timedwait, new_cond_timedwait;

int old_cond_timedwait(pthread_cond_t *restrict cond, pthread_mutex_t *restrict mutex,
                       const struct timespec *restrict deadline)
{
    if (time_is_real())
        return next.old_cond_timedwait(cond, mutex, deadline);
    return timed_wait(next.old_cond_timedwait, CLOCK_REALTIME, cond, mutex, deadline);
}
#else
#define new_cond_timedwait pthread_cond_timedwait
#endif

EXPORT int new_cond_timedwait(pthread_cond_t *restrict cond, pthread_mutex_t *restrict mutex,
                              const struct timespec *restrict deadline)
{
    if (time_is_real())
        return next.pthread_cond_timedwait(cond, mutex, deadline);
    return timed_wait(next.pthread_cond_timedwait, clock_of(cond), cond, mutex, deadline);
}

EXPORT int pthread_cond_clockwait(pthread_cond_t *restrict cond, pthread_mutex_t *restrict mutex,
                                  clockid_t clock, const struct timespec *restrict deadline)
{
    struct wait wait;
    if (time_is_real() || !wait_until(&wait, WAIT_SYNC, clock, deadline))
        return next.pthread_cond_clockwait(cond, mutex, clock, deadline);
    return outcome(&wait,
                   next.pthread_cond_clockwait(cond, mutex, clock, wait_deadline(&wait, clock)));
}
