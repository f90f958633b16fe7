/* Waits on descriptors: select, poll and epoll. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "shim/host/next.h"
#include "shim/libc/wait.h"

/* With nothing to watch, these are how some programs sleep. */
static enum wait_kind kind_for(int64_t count)
{
    return count > 0 ? WAIT_DESCRIPTOR : WAIT_SLEEP;
}

static int select_through(struct wait *wait, int count, fd_set *const sets[3], const sigset_t *mask)
{
    /* A try that times out clears the sets, which may be shorter or longer than FD_SETSIZE. */
    size_t words = (size_t)(count + NFDBITS - 1) / NFDBITS;
    long saved[3][words + 1];
    for (int i = 0; i < 3; i++) {
        if (sets[i])
            memcpy(saved[i], sets[i], words * sizeof(long));
    }
    int ready;
    mask = wait_block(wait, mask);
    while ((ready = next.pselect(count, sets[0], sets[1], sets[2], wait_span(wait), mask)) == 0 &&
           !wait_expire(wait)) {
        for (int i = 0; i < 3; i++) {
            if (sets[i])
                memcpy(sets[i], saved[i], words * sizeof(long));
        }
    }
    wait_unblock(wait);
    return ready;
}

/* Old code passes the descriptor limit with sets of the usual size. The kernel reads only as much
 * of them as the process has descriptor slots for, and so must we. */
static int count_in_use(int count)
{
    char text[1024];
    int saved_errno = errno;
    const char *slots =
        count > FD_SETSIZE ? file_value("/proc/self/status", "FDSize", text, sizeof(text)) : NULL;
    errno = saved_errno;
    return (int)min64(count, slots ? text_number(slots) : FD_SETSIZE);
}

EXPORT int select(int count, fd_set *restrict reads, fd_set *restrict writes,
                  fd_set *restrict errors, struct timeval *restrict timeout)
{
    struct wait wait;
    if (time_is_unwatched() || count < 0 || !timeout || timeout->tv_sec < 0 || timeout->tv_usec < 0)
        return next.select(count, reads, writes, errors, timeout);
    /* Linux takes a million microseconds or more. */
    int64_t span_ns = ns_from_parts(timeout->tv_sec, min64(timeout->tv_usec, INT_MAX) * NS_PER_US);
    struct timespec span = timespec_from_ns(span_ns);
    if (!wait_for(&wait, kind_for(count), &span))
        return next.select(count, reads, writes, errors, timeout);
    int ready =
        select_through(&wait, count_in_use(count), (fd_set *[]){reads, writes, errors}, NULL);
    span = ready == 0 ? (struct timespec){0, 0} : wait_left(&wait);
    *timeout = (struct timeval){span.tv_sec, (suseconds_t)(span.tv_nsec / NS_PER_US)};
    return ready;
}

EXPORT int pselect(int count, fd_set *restrict reads, fd_set *restrict writes,
                   fd_set *restrict errors, const struct timespec *restrict timeout,
                   const sigset_t *restrict mask)
{
    struct wait wait;
    if (time_is_unwatched() || count < 0 || !wait_for(&wait, kind_for(count), timeout))
        return next.pselect(count, reads, writes, errors, timeout, mask);
    return select_through(&wait, count_in_use(count), (fd_set *[]){reads, writes, errors}, mask);
}

/* By ppoll, since a scaled timeout may be a fraction of a millisecond. */
static int poll_through(struct wait *wait, struct pollfd *fds, nfds_t count, const sigset_t *mask)
{
    int ready;
    mask = wait_block(wait, mask);
    do
        ready = next.ppoll(fds, count, wait_span(wait), mask);
    while (ready == 0 && !wait_expire(wait));
    wait_unblock(wait);
    return ready;
}

EXPORT int poll(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    struct wait wait;
    if (time_is_unwatched() || !wait_for_ms(&wait, kind_for(count > 0), timeout_ms))
        return next.poll(fds, count, timeout_ms);
    return poll_through(&wait, fds, count, NULL);
}

EXPORT int ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask)
{
    struct wait wait;
    if (time_is_unwatched() || !wait_for(&wait, kind_for(count > 0), timeout))
        return next.ppoll(fds, count, timeout, mask);
    return poll_through(&wait, fds, count, mask);
}

EXPORT int __poll_chk(struct pollfd *fds, nfds_t count, int timeout_ms, size_t fds_size)
{
    struct wait wait;
    if (time_is_unwatched() || fds_size / sizeof(*fds) < count ||
        !wait_for_ms(&wait, kind_for(count > 0), timeout_ms))
        return next.__poll_chk(fds, count, timeout_ms, fds_size);
    return poll_through(&wait, fds, count, NULL);
}

EXPORT int __ppoll_chk(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                       const sigset_t *mask, size_t fds_size)
{
    struct wait wait;
    if (time_is_unwatched() || fds_size / sizeof(*fds) < count ||
        !wait_for(&wait, kind_for(count > 0), timeout))
        return next.__ppoll_chk(fds, count, timeout, mask, fds_size);
    return poll_through(&wait, fds, count, mask);
}

/* Before Linux 5.11 and glibc 2.35, epoll counts in milliseconds. */
static int epoll_try(struct wait *wait, int fd, struct epoll_event *events, int capacity,
                     const sigset_t *mask)
{
    static _Atomic bool is_coarse;
    if (next.epoll_pwait2 && !is_coarse) {
        int ready = next.epoll_pwait2(fd, events, capacity, wait_span(wait), mask);
        if (ready >= 0 || (errno != ENOSYS && errno != EPERM))
            return ready;
        is_coarse = true;
    }
    int64_t span_ms = (ns_from_timespec(wait_span(wait)) + NS_PER_MS - 1) / NS_PER_MS;
    return next.epoll_pwait(fd, events, capacity, (int)span_ms, mask);
}

static int epoll_through(struct wait *wait, int fd, struct epoll_event *events, int capacity,
                         const sigset_t *mask)
{
    int ready;
    mask = wait_block(wait, mask);
    do
        ready = epoll_try(wait, fd, events, capacity, mask);
    while (ready == 0 && !wait_expire(wait));
    wait_unblock(wait);
    return ready;
}

EXPORT int epoll_wait(int fd, struct epoll_event *events, int capacity, int timeout_ms)
{
    struct wait wait;
    if (time_is_unwatched() || !wait_for_ms(&wait, WAIT_DESCRIPTOR, timeout_ms))
        return next.epoll_wait(fd, events, capacity, timeout_ms);
    return epoll_through(&wait, fd, events, capacity, NULL);
}

EXPORT int epoll_pwait(int fd, struct epoll_event *events, int capacity, int timeout_ms,
                       const sigset_t *mask)
{
    struct wait wait;
    if (time_is_unwatched() || !wait_for_ms(&wait, WAIT_DESCRIPTOR, timeout_ms))
        return next.epoll_pwait(fd, events, capacity, timeout_ms, mask);
    return epoll_through(&wait, fd, events, capacity, mask);
}

EXPORT int epoll_pwait2(int fd, struct epoll_event *events, int capacity,
                        const struct timespec *timeout, const sigset_t *mask)
{
    struct wait wait;
    if (!time_is_unwatched() && wait_for(&wait, WAIT_DESCRIPTOR, timeout))
        return epoll_through(&wait, fd, events, capacity, mask);
    if (next.epoll_pwait2)
        return next.epoll_pwait2(fd, events, capacity, timeout, mask);
    errno = ENOSYS;
    return -1;
}
