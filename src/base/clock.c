#include "base/clock.h"

#include <sys/syscall.h>
#include <unistd.h>

static int read_by_system_call(clockid_t clock, struct timespec *out)
{
    return (int)syscall(SYS_clock_gettime, clock, out);
}

int (*clock_source)(clockid_t clock, struct timespec *out) = read_by_system_call;
