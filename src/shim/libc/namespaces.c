/* Only a process with a single thread may enter a user or mount namespace, as sandboxes do. A
 * thread of ours must not be the reason that this fails. */
#include "shim/libc/namespaces.h"

#include <errno.h>
#include <sched.h>
#include <sys/syscall.h>

#include "shim/host/hook.h"
#include "shim/host/next.h"
#include "shim/session/background.h"
#include "shim/session/setup.h"
#include "shim/time/timer_table.h"

static long call(long number, int first, int second)
{
    return number == SYS_unshare ? next.unshare(first) : next.setns(first, second);
}

long namespaces_call(long number, int first, int second)
{
    session_ensure();
    long result = call(number, first, second);
    int error = errno;
    if (result < 0 && error == EINVAL && background_stop_all()) {
        result = call(number, first, second);
        error = errno;
        timer_table_start_thread_if_needed();
    }
    errno = error;
    return result;
}

EXPORT int unshare(int flags)
{
    return (int)namespaces_call(SYS_unshare, flags, 0);
}

EXPORT int setns(int fd, int type)
{
    return (int)namespaces_call(SYS_setns, fd, type);
}
