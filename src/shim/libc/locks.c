/* Locks and semaphores. Their timed waits can simply be tried again. */
#include <errno.h>

#include "shim/frame/beat.h"
#include "shim/host/next.h"
#include "shim/libc/wait.h"

/* `parameters` end in `deadline`, which is on `clock`; `arguments` are those before it. */
#define DEADLINE_HOOK(type, name, parameters, arguments, clock, timed_out)                         \
    EXPORT type name parameters                                                                    \
    {                                                                                              \
        struct wait wait;                                                                          \
        if (time_is_unwatched() || !wait_until(&wait, WAIT_SYNC, clock, deadline))                 \
            return next.name(UNPACK arguments, deadline);                                          \
        type result;                                                                               \
        do                                                                                         \
            result = next.name(UNPACK arguments, wait_deadline(&wait, clock));                     \
        while ((timed_out) && !wait_expire(&wait));                                                \
        return result;                                                                             \
    }

#define DEADLINE const struct timespec *deadline
#define SETS_ERRNO (result < 0 && errno == ETIMEDOUT)

DEADLINE_HOOK(int, sem_timedwait, (sem_t * sem, DEADLINE), (sem), CLOCK_REALTIME, SETS_ERRNO)
DEADLINE_HOOK(int, sem_clockwait, (sem_t * sem, clockid_t clock, DEADLINE), (sem, clock), clock,
              SETS_ERRNO)
DEADLINE_HOOK(int, mq_timedsend,
              (mqd_t queue, const char *data, size_t size, unsigned rank, DEADLINE),
              (queue, data, size, rank), CLOCK_REALTIME, SETS_ERRNO)
DEADLINE_HOOK(ssize_t, mq_timedreceive,
              (mqd_t queue, char *data, size_t size, unsigned *rank, DEADLINE),
              (queue, data, size, rank), CLOCK_REALTIME, SETS_ERRNO)

#define RETURNS_ERROR (result == ETIMEDOUT)
/* A function on the wall clock, and its twin that is told which clock. */
#define DEADLINE_HOOKS(timed, clocked, parameters, arguments)                                      \
    DEADLINE_HOOK(int, timed, (UNPACK parameters, DEADLINE), arguments, CLOCK_REALTIME,            \
                  RETURNS_ERROR)                                                                   \
    DEADLINE_HOOK(int, clocked, (UNPACK parameters, clockid_t clock, DEADLINE),                    \
                  (UNPACK arguments, clock), clock, RETURNS_ERROR)

DEADLINE_HOOKS(pthread_mutex_timedlock, pthread_mutex_clocklock, (pthread_mutex_t * lock), (lock))
DEADLINE_HOOKS(pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock, (pthread_rwlock_t * lock),
               (lock))
DEADLINE_HOOKS(pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, (pthread_rwlock_t * lock),
               (lock))
DEADLINE_HOOKS(pthread_timedjoin_np, pthread_clockjoin_np, (pthread_t thread, void **value),
               (thread, value))
DEADLINE_HOOK(int, mtx_timedlock, (mtx_t * lock, DEADLINE), (lock), CLOCK_REALTIME,
              result == thrd_timedout)

EXPORT int sem_post(sem_t *sem)
{
    session_ensure();
    int result = next.sem_post(sem);
    if (beat_watches(CALLER))
        beat_note_wake(SITE_OF(CALLER));
    return result;
}

EXPORT int sigtimedwait(const sigset_t *restrict signals, siginfo_t *restrict info,
                        const struct timespec *restrict timeout)
{
    struct wait wait;
    if (time_is_unwatched() || !wait_for(&wait, WAIT_SYNC, timeout))
        return next.sigtimedwait(signals, info, timeout);
    int result;
    do
        result = next.sigtimedwait(signals, info, wait_span(&wait));
    while (result < 0 && errno == EAGAIN && !wait_expire(&wait));
    return result;
}
