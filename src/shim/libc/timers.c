/* timerfd, POSIX timers, setitimer and alarm, as adapters onto the timer table. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/file.h"
#include "shim/host/next.h"
#include "shim/session/session.h"
#include "shim/time/modes.h"
#include "shim/time/timer_table.h"
#include "time/bend.h"

/* An invalid value goes to the kernel as it is, to be refused there. */
static bool is_valid(const struct itimerspec *value)
{
    return value && timespec_is_valid(&value->it_value) && timespec_is_valid(&value->it_interval);
}

/* A call was passed on unchanged. This notes its timer if that `matters`, and returns
 * its result. */
static int track_if(bool matters, const struct timer_kind *kind, intptr_t id, int result,
                    const void *caller)
{
    if (result == 0 && matters && !session.options.disable && !caller_keeps_real_time(caller))
        timer_table_note(kind, id);
    return result;
}

static bool repeats(const struct itimerspec *value)
{
    return is_valid(value) && ns_from_timespec(&value->it_interval) > 0 &&
           ns_from_timespec(&value->it_value) > 0;
}

static int fd_set_time(intptr_t fd, const struct itimerspec *value, struct itimerspec *old)
{
    return next.timerfd_settime((int)fd, 0, value, old);
}

static int fd_get_time(intptr_t fd, struct itimerspec *value)
{
    return next.timerfd_gettime((int)fd, value);
}

static bool fd_is_unread(intptr_t fd)
{
    return next.poll(&(struct pollfd){(int)fd, POLLIN, 0}, 1, 0) != 0;
}

/* The kernel is asked, since a descriptor may have been duplicated or inherited. */
static clockid_t clock_of_fd(int fd, const struct timespec *deadline)
{
    char path[48];
    char text[256];
    int saved_errno = errno;
    snprintf(path, sizeof(path), "/proc/thread-self/fdinfo/%d", fd);
    const char *clock = file_value(path, "clockid", text, sizeof(text));
    errno = saved_errno;
    if (clock)
        return (clockid_t)text_number(clock);
    bool is_date = ns_from_timespec(deadline) > clock_read_ns(CLOCK_REALTIME) / 2;
    return is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC;
}

static bool fd_set_late(intptr_t fd, int64_t interval_ns, int64_t missed, struct itimerspec *old)
{
    int64_t now_ns = clock_read_ns(clock_of_fd((int)fd, &(struct timespec){0}));
    if (missed >= now_ns / interval_ns)
        return false;
    struct itimerspec value = {timespec_from_ns(interval_ns),
                               timespec_from_ns(now_ns - missed * interval_ns)};
    return next.timerfd_settime((int)fd, TFD_TIMER_ABSTIME, &value, old) == 0;
}

static const struct timer_kind fd_timers = {fd_set_time, fd_get_time, fd_is_unread, fd_set_late};

EXPORT int timerfd_settime(int fd, int flags, const struct itimerspec *value,
                           struct itimerspec *old)
{
    bool absolute = flags & TFD_TIMER_ABSTIME;
    if (time_is_real() || !is_valid(value) ||
        (flags & ~(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET))) {
        timer_table_forget(&fd_timers, fd);
        return track_if(repeats(value), &fd_timers, fd, next.timerfd_settime(fd, flags, value, old),
                        CALLER);
    }
    timer_table_start_thread();
    clockid_t clock = absolute ? clock_of_fd(fd, &value->it_value) : CLOCK_MONOTONIC;
    return timer_table_set(&fd_timers, fd, absolute, clock, value, old);
}

EXPORT int timerfd_gettime(int fd, struct itimerspec *value)
{
    return time_is_real() ? next.timerfd_gettime(fd, value)
                          : timer_table_get(&fd_timers, fd, value);
}

static int posix_set_time(intptr_t id, const struct itimerspec *value, struct itimerspec *old)
{
    return next.timer_settime((timer_t)id, 0, value, old);
}

static int posix_get_time(intptr_t id, struct itimerspec *value)
{
    return next.timer_gettime((timer_t)id, value);
}

static const struct timer_kind posix_timers = {.set = posix_set_time, .get = posix_get_time};

/* The POSIX timers whose clock follows game time. Any other, or one too many, stays real. */
static struct posix_timer {
    _Atomic bool used;
    _Atomic(timer_t) id;
    _Atomic clockid_t clock;
} created[256];

static struct posix_timer *created_as(timer_t id)
{
    for (size_t i = 0; i < COUNT_OF(created); i++) {
        if (created[i].used && created[i].id == id)
            return &created[i];
    }
    return NULL;
}

static void forget_created(timer_t id)
{
    struct posix_timer *known = created_as(id);
    if (known)
        known->used = false;
}

#ifdef __x86_64__
/* The oldest version of these takes another kind of id, and is left to glibc. */
#define VERSIONED(name)                                                                            \
    EXPORT __typeof__(name) new_##name;                                                            \
    EXPORT __typeof__(name) old_##name __attribute__((alias("new_" #name)));                       \
    __asm__(".symver old_" #name ", " #name "@GLIBC_2.3.3");                                       \
    __asm__(".symver new_" #name ", " #name "@@GLIBC_2.34");                                       \
    int new_##name
#else
#define VERSIONED(name) EXPORT int name
#endif

VERSIONED(timer_create)(clockid_t clock, struct sigevent *restrict event, timer_t *restrict id)
{
    session_ensure();
    if (next.timer_create(clock, event, id) != 0)
        return -1;
    if (!time_is_real() && clock_epoch(clock) != EPOCH_COUNT)
        timer_table_start_thread();
    forget_created(*id); /* Ids are reused after a fork. */
    for (size_t i = 0; i < COUNT_OF(created) && clock_epoch(clock) != EPOCH_COUNT; i++) {
        if (!atomic_exchange(&created[i].used, true)) {
            created[i].clock = clock;
            created[i].id = *id;
            break;
        }
    }
    return 0;
}

VERSIONED(timer_delete)(timer_t id)
{
    session_ensure();
    timer_table_forget(&posix_timers, (intptr_t)id);
    forget_created(id);
    return next.timer_delete(id);
}

VERSIONED(timer_settime)
(timer_t id, int flags, const struct itimerspec *restrict value, struct itimerspec *restrict old)
{
    const struct posix_timer *known = time_is_real() ? NULL : created_as(id);
    if (!known || !is_valid(value)) {
        timer_table_forget(&posix_timers, (intptr_t)id);
        return track_if(repeats(value) && created_as(id), &posix_timers, (intptr_t)id,
                        next.timer_settime(id, flags, value, old), CALLER);
    }
    return timer_table_set(&posix_timers, (intptr_t)id, flags & TIMER_ABSTIME, known->clock, value,
                           old);
}

VERSIONED(timer_gettime)(timer_t id, struct itimerspec *value)
{
    if (time_is_real() || !created_as(id))
        return next.timer_gettime(id, value);
    return timer_table_get(&posix_timers, (intptr_t)id, value);
}

static struct itimerspec from_itimerval(const struct itimerval *value)
{
    return (struct itimerspec){
        {value->it_interval.tv_sec, (long)clamp64(value->it_interval.tv_usec, -1, 1000000) * 1000},
        {value->it_value.tv_sec, (long)clamp64(value->it_value.tv_usec, -1, 1000000) * 1000},
    };
}

/* This rounds up, since zero would stop the timer. */
static struct timeval to_timeval(const struct timespec *time)
{
    struct timespec rounded = timespec_from_ns(ns_from_timespec(time) + NS_PER_US - 1);
    return (struct timeval){rounded.tv_sec, (suseconds_t)(rounded.tv_nsec / NS_PER_US)};
}

static struct itimerval to_itimerval(const struct itimerspec *value)
{
    return (struct itimerval){to_timeval(&value->it_interval), to_timeval(&value->it_value)};
}

static int alarm_set_time(intptr_t id, const struct itimerspec *value, struct itimerspec *old)
{
    struct itimerval real = to_itimerval(value);
    struct itimerval before;
    int result = next.setitimer(ITIMER_REAL, &real, &before);
    if (result == 0 && old)
        *old = from_itimerval(&before);
    return result;
}

static int alarm_get_time(intptr_t id, struct itimerspec *value)
{
    struct itimerval real;
    int result = next.getitimer(ITIMER_REAL, &real);
    if (result == 0)
        *value = from_itimerval(&real);
    return result;
}

static const struct timer_kind alarm_timer = {.set = alarm_set_time, .get = alarm_get_time};

static struct itimerspec set_alarm(struct itimerspec value)
{
    struct itimerspec old = {0};
    timer_table_set(&alarm_timer, 0, false, CLOCK_MONOTONIC, &value, &old);
    return old;
}

EXPORT int setitimer(__itimer_which_t which, const struct itimerval *restrict value,
                     struct itimerval *restrict old)
{
    struct itimerspec asked = value ? from_itimerval(value) : (struct itimerspec){0};
    if (time_is_real() || which != ITIMER_REAL || !is_valid(&asked)) {
        timer_table_forget(&alarm_timer, which != ITIMER_REAL);
        return track_if(which == ITIMER_REAL && repeats(&asked), &alarm_timer, 0,
                        next.setitimer(which, value, old), CALLER);
    }
    struct itimerspec before = set_alarm(asked);
    if (old)
        *old = to_itimerval(&before);
    return 0;
}

EXPORT int getitimer(__itimer_which_t which, struct itimerval *value)
{
    struct itimerspec left;
    if (time_is_real() || which != ITIMER_REAL || !value || timer_table_get(&alarm_timer, 0, &left))
        return next.getitimer(which, value);
    *value = to_itimerval(&left);
    return 0;
}

EXPORT unsigned alarm(unsigned seconds)
{
    if (time_is_real()) {
        timer_table_forget(&alarm_timer, 0);
        return next.alarm(seconds);
    }
    struct itimerspec old =
        set_alarm((struct itimerspec){.it_value = timespec_from_ns(seconds * NS_PER_S)});
    int64_t left_ns = ns_from_timespec(&old.it_value);
    return (unsigned)max64((left_ns + NS_PER_S / 2) / NS_PER_S, left_ns > 0);
}

EXPORT useconds_t ualarm(useconds_t first_us, useconds_t interval_us)
{
    if (time_is_real() || first_us >= 1000000 || interval_us >= 1000000) {
        timer_table_forget(&alarm_timer, 0);
        return next.ualarm(first_us, interval_us);
    }
    struct itimerspec old = set_alarm((struct itimerspec){timespec_from_ns(interval_us * NS_PER_US),
                                                          timespec_from_ns(first_us * NS_PER_US)});
    return (useconds_t)(ns_from_timespec(&old.it_value) / NS_PER_US);
}
