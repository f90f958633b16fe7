/* Waits argv[1] game milliseconds in every way at once, after letting the clocks drift apart, and
 * prints "way timed_out real_ns game_ns cpu_ns". With argv[2], a signal interrupts each wait after
 * that many real milliseconds, and the line ends with the time that the call says is left. */
#include <errno.h>
#include <linux/futex.h>
#include <mqueue.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

#include "raw.h"

int epoll_pwait2(int fd, struct epoll_event *events, int capacity, const struct timespec *timeout,
                 const sigset_t *mask);
int __poll_chk(struct pollfd *fds, nfds_t count, int timeout_ms, size_t size);
int __ppoll_chk(struct pollfd *fds, nfds_t count, const struct raw_time *timeout,
                const sigset_t *mask, size_t size);

static int span_ms;
static struct timespec span;
static int silent;
static _Thread_local struct timespec left;
static _Thread_local struct timespec deadline;

static const struct timespec *due(clockid_t clock)
{
    deadline = timespec_of(seen_ns(clock) + ns_of(span));
    return &deadline;
}

static struct pollfd *polled(void)
{
    static _Thread_local struct pollfd entry;
    entry = (struct pollfd){silent, POLLIN, 0};
    return &entry;
}

static fd_set *selected(void)
{
    static _Thread_local fd_set set;
    FD_SET(silent, &set);
    return &set;
}

static bool by_select(void)
{
    struct timeval timeout = {0, (suseconds_t)(span_ms * INT64_C(1000))};
    int ready = select(silent + 1, selected(), NULL, NULL, &timeout);
    left = (struct timespec){timeout.tv_sec, (long)timeout.tv_usec * 1000};
    return ready == 0 && ns_of(left) == 0;
}

static sem_t *empty_semaphore(void)
{
    static _Thread_local sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    return &semaphore;
}

static bool by_condition(clockid_t attribute, bool clockwait)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_condattr_t attributes;
    pthread_cond_t cond;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, attribute);
    pthread_cond_init(&cond, &attributes);
    pthread_mutex_lock(&mutex);
    const struct timespec *until = due(clockwait ? CLOCK_MONOTONIC : attribute);
    return ETIMEDOUT == (clockwait ? pthread_cond_clockwait(&cond, &mutex, CLOCK_MONOTONIC, until)
                                   : pthread_cond_timedwait(&cond, &mutex, until));
}

static const struct raw_time *raw_span(void)
{
    static _Thread_local struct raw_time raw;
    raw = (struct raw_time){(long)span.tv_sec, span.tv_nsec};
    return &raw;
}

static bool by_raw_nanosleep(void)
{
    struct raw_time rest = {0, 0};
    long result = syscall(SYS_nanosleep, raw_span(), &rest);
    left = (struct timespec){rest.seconds, rest.fraction};
    return result == 0;
}

static bool timed_out(long result)
{
    return result == -1 && errno == ETIMEDOUT;
}

static bool by_futex(int command, const struct timespec *timeout)
{
    return timed_out(syscall(CALL_FUTEX, &(int){0}, command, 0, timeout, NULL, ~0));
}

static bool by_futex_waitv(void)
{
    int word = 0;
    struct {
        uint64_t value, address;
        uint32_t flags, reserved;
    } waiter = {0, (uintptr_t)&word, 2 | FUTEX_PRIVATE_FLAG, 0};
    int64_t until[] = {due(CLOCK_MONOTONIC)->tv_sec, deadline.tv_nsec};
    long result = syscall(449, &waiter, 1, 0, until, CLOCK_MONOTONIC);
    return result == -1 && errno == ENOSYS ? nanosleep(&span, NULL) == 0 : timed_out(result);
}

/* Needs fake_ntsync.c. */
static bool by_ntsync(unsigned command, clockid_t clock)
{
    struct {
        uint64_t deadline_ns, objects;
        uint32_t count, index, flags, rest[3];
    } wait = {.deadline_ns = (uint64_t)ns_of(*due(clock)), .flags = clock == CLOCK_REALTIME};
    return timed_out(ioctl(-1, _IOWR('N', command, wait), &wait)) &&
           wait.deadline_ns == (uint64_t)ns_of(deadline);
}

static bool by_c11_condition(void)
{
    cnd_t cond;
    mtx_t mutex;
    cnd_init(&cond);
    mtx_init(&mutex, mtx_plain);
    mtx_lock(&mutex);
    return cnd_timedwait(&cond, &mutex, due(CLOCK_REALTIME)) == thrd_timedout;
}

static mqd_t empty_queue(void)
{
    char name[32];
    snprintf(name, sizeof(name), "/tickwarp-test-%d", getpid());
    mqd_t queue =
        mq_open(name, O_RDWR | O_CREAT, 0600, &(struct mq_attr){.mq_maxmsg = 1, .mq_msgsize = 8});
    mq_unlink(name);
    return queue;
}

static void *never_end(void *unused)
{
    for (;;)
        pause();
    return NULL;
}

static pthread_t endless_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, never_end, NULL);
    return thread;
}

/* Held by the first thread, which also blocks these signals. */
static pthread_mutex_t held_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t held_rwlock = PTHREAD_RWLOCK_INITIALIZER;
static mtx_t held_c11;
#define TIMER_SIGNAL(n) (SIGRTMIN + (n))

static sigset_t *only(int number)
{
    static _Thread_local sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    return &set;
}

/* It fires `times` times in all. */
static struct itimerspec timer_value(clockid_t clock, bool absolute, int times)
{
    struct timespec step = timespec_of(ns_of(span) / times);
    return (struct itimerspec){times > 1 ? step : timespec_of(0), absolute ? *due(clock) : step};
}

static bool by_timerfd(clockid_t clock, bool absolute, int times)
{
    int fd = timerfd_create(clock, 0);
    struct itimerspec value = timer_value(clock, absolute, times);
    timerfd_settime(fd, absolute ? TFD_TIMER_ABSTIME : 0, &value, NULL);
    for (uint64_t count; times > 0 && read(fd, &count, sizeof(count)) > 0;)
        times -= (int)count;
    return times <= 0;
}

static bool by_timer(int number, clockid_t clock, bool absolute)
{
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = number};
    timer_create(clock, &event, &timer);
    struct itimerspec value = timer_value(clock, absolute, 1);
    timer_settime(timer, absolute ? TIMER_ABSTIME : 0, &value, NULL);
    return sigwaitinfo(only(number), NULL) == number && timer_delete(timer) == 0;
}

static bool by_setitimer(void)
{
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {span.tv_sec, span.tv_nsec / 1000}}, NULL);
    return sigwaitinfo(only(SIGALRM), NULL) == SIGALRM;
}

#define WALL due(CLOCK_REALTIME)
#define STEADY CLOCK_MONOTONIC, due(CLOCK_MONOTONIC)
#define EVENT (&(struct epoll_event){0})

/* clang-format off */
#define WAYS(X) \
    X(nanosleep, nanosleep(&span, &left) == 0) \
    X(usleep, usleep((unsigned)span_ms * 1000) == 0) \
    X(thrd_sleep, thrd_sleep(&span, &left) == 0) \
    X(clock_nanosleep, clock_nanosleep(CLOCK_REALTIME, 0, &span, &left) == 0) \
    X(sleep_until_monotonic, !clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, due(CLOCK_MONOTONIC), NULL)) \
    X(sleep_until_wall, !clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, due(CLOCK_REALTIME), NULL)) \
    X(sleep_until_boottime, !clock_nanosleep(CLOCK_BOOTTIME, TIMER_ABSTIME, due(CLOCK_BOOTTIME), NULL)) \
    X(syscall_nanosleep, by_raw_nanosleep()) \
    X(syscall_clock_nanosleep, syscall(CALL_CLOCK_NANOSLEEP, CLOCK_MONOTONIC, 0, &span, &left) == 0) \
    X(select, by_select()) \
    X(pselect, pselect(silent + 1, selected(), NULL, NULL, &span, NULL) == 0) \
    X(poll, poll(polled(), 1, span_ms) == 0) \
    X(ppoll, ppoll(polled(), 1, &span, NULL) == 0) \
    X(poll_chk, __poll_chk(polled(), 1, span_ms, sizeof(struct pollfd)) == 0) \
    X(ppoll_chk, __ppoll_chk(polled(), 1, raw_span(), NULL, sizeof(struct pollfd)) == 0) \
    X(epoll_wait, epoll_wait(epoll_create1(0), EVENT, 1, span_ms) == 0) \
    X(epoll_pwait, epoll_pwait(epoll_create1(0), EVENT, 1, span_ms, NULL) == 0) \
    X(cond_wall, by_condition(CLOCK_REALTIME, false)) \
    X(cond_monotonic, by_condition(CLOCK_MONOTONIC, false)) \
    X(cond_clockwait, by_condition(CLOCK_REALTIME, true)) \
    X(sem_timedwait, timed_out(sem_timedwait(empty_semaphore(), due(CLOCK_REALTIME)))) \
    X(sem_clockwait, timed_out(sem_clockwait(empty_semaphore(), CLOCK_MONOTONIC, due(CLOCK_MONOTONIC)))) \
    X(epoll_pwait2, epoll_pwait2(epoll_create1(0), EVENT, 1, &span, NULL) == 0) \
    X(cnd_timedwait, by_c11_condition()) \
    X(mtx_timedlock, mtx_timedlock(&held_c11, WALL) == thrd_timedout) \
    X(mutex_timedlock, pthread_mutex_timedlock(&held_mutex, WALL) == ETIMEDOUT) \
    X(mutex_clocklock, pthread_mutex_clocklock(&held_mutex, STEADY) == ETIMEDOUT) \
    X(timedrdlock, pthread_rwlock_timedrdlock(&held_rwlock, WALL) == ETIMEDOUT) \
    X(timedwrlock, pthread_rwlock_timedwrlock(&held_rwlock, WALL) == ETIMEDOUT) \
    X(clockrdlock, pthread_rwlock_clockrdlock(&held_rwlock, STEADY) == ETIMEDOUT) \
    X(clockwrlock, pthread_rwlock_clockwrlock(&held_rwlock, STEADY) == ETIMEDOUT) \
    X(timedjoin, pthread_timedjoin_np(endless_thread(), NULL, WALL) == ETIMEDOUT) \
    X(clockjoin, pthread_clockjoin_np(endless_thread(), NULL, STEADY) == ETIMEDOUT) \
    X(sigtimedwait, sigtimedwait(only(TIMER_SIGNAL(0)), NULL, &span) == -1 && errno == EAGAIN) \
    X(timerfd, by_timerfd(CLOCK_MONOTONIC, false, 1)) \
    X(timerfd_periodic, by_timerfd(CLOCK_MONOTONIC, false, 4)) \
    X(timerfd_wall, by_timerfd(CLOCK_REALTIME, true, 1)) \
    X(timerfd_boottime, by_timerfd(CLOCK_BOOTTIME, true, 1)) \
    X(timer, by_timer(TIMER_SIGNAL(1), CLOCK_MONOTONIC, false)) \
    X(timer_wall, by_timer(TIMER_SIGNAL(2), CLOCK_REALTIME, true)) \
    X(setitimer, by_setitimer()) \
    X(mq_timedreceive, timed_out(mq_timedreceive(empty_queue(), (char[8]){0}, 8, NULL, WALL))) \
    X(futex_waitv, by_futex_waitv()) \
    X(ntsync_any, by_ntsync(0x82, CLOCK_MONOTONIC)) \
    X(ntsync_all_wall, by_ntsync(0x83, CLOCK_REALTIME)) \
    X(futex, by_futex(FUTEX_WAIT_PRIVATE, &span)) \
    X(futex_monotonic, by_futex(FUTEX_WAIT_BITSET_PRIVATE, due(CLOCK_MONOTONIC))) \
    X(futex_wall, by_futex(FUTEX_WAIT_BITSET | FUTEX_CLOCK_REALTIME, due(CLOCK_REALTIME)))
/* clang-format on */

#define X(name, call)                                                                              \
    static bool wait_##name(void)                                                                  \
    {                                                                                              \
        return call;                                                                               \
    }
WAYS(X)
#undef X

static struct way {
    const char *name;
    bool (*wait)(void);
    pthread_t thread;
} ways[] = {
#define X(name, call) {#name, wait_##name, 0},
    WAYS(X)
#undef X
};
#define WAY_COUNT (sizeof(ways) / sizeof(ways[0]))

static void *measure(void *data)
{
    const struct way *way = data;
    int64_t real = raw_ns();
    int64_t game = seen_ns(CLOCK_MONOTONIC);
    int64_t cpu = raw_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    bool expired = way->wait();
    game = seen_ns(CLOCK_MONOTONIC) - game;
    printf("%s %d %lld %lld %lld %lld\n", way->name, expired, (long long)(raw_ns() - real),
           (long long)game, (long long)(raw_clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu),
           (long long)ns_of(left));
    return NULL;
}

static void ignore(int number)
{
}

int main(int argc, char **argv)
{
    int ends[2];
    if (argc < 2 || pipe(ends) != 0)
        return 2;
    silent = ends[0];
    span_ms = (int)strtol(argv[1], NULL, 10);
    span = timespec_of(span_ms * INT64_C(1000000));
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, NULL);
    for (int i = 0; i < 4; i++)
        sigprocmask(SIG_BLOCK, only(i < 3 ? TIMER_SIGNAL(i) : SIGALRM), NULL);
    pthread_mutex_lock(&held_mutex);
    pthread_rwlock_wrlock(&held_rwlock);
    mtx_init(&held_c11, mtx_timed);
    mtx_lock(&held_c11);
    raw_sleep_until(raw_ns() + 300000000);

    for (size_t i = 0; i < WAY_COUNT; i++)
        pthread_create(&ways[i].thread, NULL, measure, &ways[i]);
    if (argc > 2) {
        raw_sleep_until(raw_ns() + strtol(argv[2], NULL, 10) * INT64_C(1000000));
        for (size_t i = 0; i < WAY_COUNT; i++)
            pthread_kill(ways[i].thread, SIGUSR1);
    }
    for (size_t i = 0; i < WAY_COUNT; i++)
        pthread_join(ways[i].thread, NULL);
    return 0;
}
