/* In 32 bits, glibc has a second name for each time function, for a 64-bit time_t. Each is an
 * adapter onto our hook of the first name. */
#include "shim/libc/time64.h"

#if __TIMESIZE == 32
#include <errno.h>

#include "shim/host/next.h"
#include "shim/time/modes.h"

struct timeval64 {
    int64_t seconds;
    int64_t us;
};
struct itimerspec64 {
    struct timespec64 interval;
    struct timespec64 value;
};
struct itimerval64 {
    struct timeval64 interval;
    struct timeval64 value;
};

static struct timeval narrow_timeval(const struct timeval64 *time)
{
    return (struct timeval){(time_t)clamp64(time->seconds, INT32_MIN, INT32_MAX),
                            (suseconds_t)clamp64(time->us, INT32_MIN, INT32_MAX)};
}

static struct timeval64 widen_timeval(const struct timeval *time)
{
    return (struct timeval64){time->tv_sec, time->tv_usec};
}

static void widen_timer(struct itimerspec64 *out, const struct itimerspec *timer)
{
    *out = (struct itimerspec64){time64_widen(&timer->it_interval), time64_widen(&timer->it_value)};
}

static void widen_alarm(struct itimerval64 *out, const struct itimerval *timer)
{
    *out =
        (struct itimerval64){widen_timeval(&timer->it_interval), widen_timeval(&timer->it_value)};
}

/* The body follows. It runs unless time is real for the caller or `unless` holds. */
#define HOOK64(type, name, parameters, arguments, unless)                                          \
    static type name##_body parameters;                                                            \
    EXPORT type name parameters;                                                                   \
    type name parameters                                                                           \
    {                                                                                              \
        static __typeof__(name) *_Atomic found;                                                    \
        if (!time_is_unwatched() && !(unless))                                                     \
            return name##_body arguments;                                                          \
        __typeof__(name) *real = found;                                                            \
        if (!real)                                                                                 \
            found = real = objects_find(#name, next.self.index).address;                           \
        return real ? real arguments : name##_body arguments;                                      \
    }                                                                                              \
    static type name##_body parameters

#define TIME const struct timespec64 *when
#define NARROW (when ? (struct timespec[]){time64_narrow(when)} : NULL)

/* One whose last parameter is a time that it only reads. */
#define WAIT64(type, name, narrow_name, parameters, arguments)                                     \
    HOOK64(type, name, (UNPACK parameters, TIME), (UNPACK arguments, when), !when)                 \
    {                                                                                              \
        return narrow_name(UNPACK arguments, (struct timespec[]){time64_narrow(when)});            \
    }

#define LOCK64(kind, verb, type)                                                                   \
    WAIT64(int, __##kind##_timed##verb##64, kind##_timed##verb, (type * lock), (lock))             \
    WAIT64(int, __##kind##_clock##verb##64, kind##_clock##verb, (type * lock, clockid_t clock),    \
           (lock, clock))

#define COND pthread_cond_t *cond, pthread_mutex_t *mutex

LOCK64(sem, wait, sem_t)
LOCK64(pthread_mutex, lock, pthread_mutex_t)
LOCK64(pthread_rwlock, rdlock, pthread_rwlock_t)
LOCK64(pthread_rwlock, wrlock, pthread_rwlock_t)
/* By this name conds.c defines the current version. */
__typeof__(pthread_cond_timedwait) new_pthread_cond_timedwait;
WAIT64(int, __pthread_cond_timedwait64, new_pthread_cond_timedwait, (COND), (cond, mutex))
WAIT64(int, __pthread_cond_clockwait64, pthread_cond_clockwait, (COND, clockid_t clock),
       (cond, mutex, clock))
WAIT64(int, __pthread_timedjoin_np64, pthread_timedjoin_np, (pthread_t thread, void **value),
       (thread, value))
WAIT64(int, __pthread_clockjoin_np64, pthread_clockjoin_np,
       (pthread_t thread, void **value, clockid_t clock), (thread, value, clock))
WAIT64(int, __cnd_timedwait64, cnd_timedwait, (cnd_t * cond, mtx_t *mutex), (cond, mutex))
WAIT64(int, __mtx_timedlock64, mtx_timedlock, (mtx_t * lock), (lock))
WAIT64(int, __sigtimedwait64, sigtimedwait, (const sigset_t *signals, siginfo_t *info),
       (signals, info))
WAIT64(int, __mq_timedsend_time64, mq_timedsend,
       (mqd_t queue, const char *data, size_t size, unsigned rank), (queue, data, size, rank))
WAIT64(ssize_t, __mq_timedreceive_time64, mq_timedreceive,
       (mqd_t queue, char *data, size_t size, unsigned *rank), (queue, data, size, rank))

/* One that has a signal mask after the time. */
#define POLL64(name, narrow_name, parameters, arguments)                                           \
    HOOK64(int, name, (UNPACK parameters, TIME, const sigset_t *mask),                             \
           (UNPACK arguments, when, mask), false)                                                  \
    {                                                                                              \
        return narrow_name(UNPACK arguments, NARROW, mask);                                        \
    }

#define SETS int count, fd_set *reads, fd_set *writes, fd_set *errors

POLL64(__pselect64, pselect, (SETS), (count, reads, writes, errors))
POLL64(__ppoll64, ppoll, (struct pollfd * fds, nfds_t count), (fds, count))
POLL64(__epoll_pwait2_time64, epoll_pwait2, (int fd, struct epoll_event *events, int capacity),
       (fd, events, capacity))

HOOK64(int, __ppoll64_chk,
       (struct pollfd * fds, nfds_t count, TIME, const sigset_t *mask, size_t size),
       (fds, count, when, mask, size), false)
{
    return __ppoll_chk(fds, count, NARROW, mask, size);
}

HOOK64(int, __select64, (SETS, struct timeval64 *timeout), (count, reads, writes, errors, timeout),
       false)
{
    struct timeval span = timeout ? narrow_timeval(timeout) : (struct timeval){0};
    int ready = select(count, reads, writes, errors, timeout ? &span : NULL);
    if (timeout)
        *timeout = widen_timeval(&span);
    return ready;
}

/* One that ends in a time and what is left of it, which it sets only when it is interrupted. */
#define SLEEP64(name, parameters, arguments, call)                                                 \
    HOOK64(int, name, parameters, arguments, false)                                                \
    {                                                                                              \
        struct timespec rest = {-1, 0};                                                            \
        int result = call;                                                                         \
        if (left && rest.tv_sec >= 0)                                                              \
            *left = time64_widen(&rest);                                                           \
        return result;                                                                             \
    }

SLEEP64(__nanosleep64, (TIME, struct timespec64 *left), (when, left), nanosleep(NARROW, &rest))
SLEEP64(__thrd_sleep64, (TIME, struct timespec64 *left), (when, left), thrd_sleep(NARROW, &rest))
SLEEP64(__clock_nanosleep_time64, (clockid_t clock, int flags, TIME, struct timespec64 *left),
        (clock, flags, when, left), clock_nanosleep(clock, flags, NARROW, &rest))

HOOK64(int, __clock_gettime64, (clockid_t clock, struct timespec64 *out), (clock, out), !out)
{
    struct timespec now;
    int result = clock_gettime(clock, &now);
    if (result == 0)
        *out = time64_widen(&now);
    return result;
}

HOOK64(int, __timespec_get64, (struct timespec64 * out, int base), (out, base), false)
{
    struct timespec now;
    int result = timespec_get(&now, base);
    if (result)
        *out = time64_widen(&now);
    return result;
}

HOOK64(int, __gettimeofday64, (struct timeval64 * out, void *zone), (out, zone), false)
{
    struct timeval now;
    int result = gettimeofday(&now, zone);
    if (result == 0 && out)
        *out = widen_timeval(&now);
    return result;
}

HOOK64(int64_t, __time64, (int64_t * out), (out), false)
{
    int64_t now = time(NULL);
    return out ? *out = now : now;
}

struct timeb64 {
    int64_t seconds;
    unsigned short ms;
    short zone;
    short is_summer;
};

HOOK64(int, __ftime64, (struct timeb64 * out), (out), false)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    *out = (struct timeb64){now.tv_sec, (unsigned short)(now.tv_usec / 1000), 0, 0};
    return 0;
}

#define TIMER64(kind, type)                                                                        \
    HOOK64(int, __##kind##_settime64,                                                              \
           (type id, int flags, const struct itimerspec64 *value, struct itimerspec64 *old),       \
           (id, flags, value, old), !value)                                                        \
    {                                                                                              \
        struct itimerspec before;                                                                  \
        struct itimerspec asked = {time64_narrow(&value->interval), time64_narrow(&value->value)}; \
        int result = kind##_settime(id, flags, &asked, &before);                                   \
        if (result == 0 && old)                                                                    \
            widen_timer(old, &before);                                                             \
        return result;                                                                             \
    }                                                                                              \
    HOOK64(int, __##kind##_gettime64, (type id, struct itimerspec64 * value), (id, value), !value) \
    {                                                                                              \
        struct itimerspec left;                                                                    \
        int result = kind##_gettime(id, &left);                                                    \
        if (result == 0)                                                                           \
            widen_timer(value, &left);                                                             \
        return result;                                                                             \
    }

TIMER64(timer, timer_t)
TIMER64(timerfd, int)

HOOK64(int, __setitimer64, (int which, const struct itimerval64 *value, struct itimerval64 *old),
       (which, value, old), !value)
{
    struct itimerval before;
    struct itimerval asked = {narrow_timeval(&value->interval), narrow_timeval(&value->value)};
    int result = setitimer(which, &asked, &before);
    if (result == 0 && old)
        widen_alarm(old, &before);
    return result;
}

HOOK64(int, __getitimer64, (int which, struct itimerval64 *value), (which, value), !value)
{
    struct itimerval left;
    int result = getitimer(which, &left);
    if (result == 0)
        widen_alarm(value, &left);
    return result;
}

/* Only its name differs. The third argument lies in the same place whether or not it is named. */
HOOK64(int, __ioctl_time64, (int fd, unsigned long request, void *argument),
       (fd, request, argument), false)
{
    return ioctl(fd, request, argument);
}
#endif
