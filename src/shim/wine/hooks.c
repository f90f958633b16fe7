/* What Wine needs beyond glibc's waits: ntsync, and a server that is on the same timeline. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/un.h>

#include "shim/host/identity.h"
#include "shim/host/next.h"
#include "shim/libc/wait.h"
#include "shim/session/message.h"

/* As in <linux/ntsync.h>, which came with Linux 6.14. */
struct ntsync_wait {
    uint64_t deadline_ns;
    uint64_t objects;
    uint32_t count;
    uint32_t index;
    uint32_t flags;
    uint32_t owner;
    uint32_t alert;
    uint32_t pad;
};
#define NTSYNC_WAIT_ANY _IOWR('N', 0x82, struct ntsync_wait)
#define NTSYNC_WAIT_ALL _IOWR('N', 0x83, struct ntsync_wait)
#define NTSYNC_REALTIME 1

static int ntsync_wait(int fd, unsigned long request, struct ntsync_wait *arguments)
{
    struct wait wait;
    uint64_t asked_ns = arguments->deadline_ns;
    clockid_t clock = arguments->flags & NTSYNC_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    struct timespec deadline = timespec_from_ns((int64_t)asked_ns);
    if (asked_ns >= NS_FOREVER || !wait_until(&wait, WAIT_SYNC, clock, &deadline))
        return next.ioctl(fd, request, arguments);
    int result;
    do {
        arguments->deadline_ns = (uint64_t)ns_from_timespec(wait_deadline(&wait, clock));
        result = next.ioctl(fd, request, arguments);
    } while (result < 0 && errno == ETIMEDOUT && !wait_expire(&wait));
    arguments->deadline_ns = asked_ns; /* the caller uses them again after EINTR */
    return result;
}

EXPORT int ioctl(int fd, unsigned long request, ...)
{
    va_list list;
    va_start(list, request);
    void *argument = va_arg(list, void *);
    va_end(list);
    session_ensure();
    bool is_wait = (uint32_t)request == NTSYNC_WAIT_ANY || (uint32_t)request == NTSYNC_WAIT_ALL;
    if (!is_wait || !argument || time_is_unwatched())
        return next.ioctl(fd, request, argument);
    return ntsync_wait(fd, request, argument);
}

/* Wine changes to its server's directory, and connects to "socket". */
static void check_wineserver(int fd, const struct sockaddr_un *address, socklen_t size)
{
    struct ucred server;
    if (size < offsetof(struct sockaddr_un, sun_path) + sizeof("socket") ||
        address->sun_family != AF_UNIX || strcmp(address->sun_path, "socket") != 0)
        return;
    size = sizeof(server);
    if (identity_is_wine() && getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &server, &size) == 0 &&
        !shm_is_used_by(session.page_name, server.pid, true))
        message(MESSAGE_ERROR,
                "wineserver (pid %d) was started outside this launch and keeps another time, so "
                "timeouts and GetTickCount will be wrong. End it with 'wineserver -k' and start "
                "the game again",
                server.pid);
}

EXPORT int connect(int fd, __CONST_SOCKADDR_ARG address, socklen_t size)
{
    session_ensure();
    int result = next.connect(fd, address, size);
    int saved_errno = errno;
    if (result == 0 && timeline_is_bent(session_timeline()))
        check_wineserver(fd, address.__sockaddr_un__, size);
    errno = saved_errno;
    return result;
}
