/* Preloaded after the shim, in place of a kernel's ntsync: a wait that nothing ever satisfies. */
#include <errno.h>

#include "raw.h"

int ioctl(int fd, unsigned long request, const uint64_t *arguments)
{
    clockid_t clock = ((const uint32_t *)arguments)[6] & 1 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    raw_sleep_until((int64_t)arguments[0] - raw_clock_ns(clock) + raw_ns());
    errno = ETIMEDOUT;
    return -1;
}
