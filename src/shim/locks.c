/* Timed waits that can simply be tried again. */
#include <errno.h>

#include "shim/next.h"
#include "shim/wait.h"

/* `parameters` end in `deadline`, which is on `clock`; `arguments` are those before it. */
#define DEADLINE_HOOK(name, parameters, arguments, clock, timed_out)                               \
    EXPORT int name parameters                                                                     \
    {                                                                                              \
        struct wait wait;                                                                          \
        if (time_is_real() || !wait_until(&wait, WAIT_SYNC, clock, deadline))                      \
            return next.name(UNPACK arguments, deadline);                                          \
        int result;                                                                                \
        do                                                                                         \
            result = next.name(UNPACK arguments, wait_deadline(&wait, clock));                     \
        while ((timed_out) && !wait_expire(&wait));                                                \
        return result;                                                                             \
    }

#define DEADLINE const struct timespec *deadline
#define SETS_ERRNO (result < 0 && errno == ETIMEDOUT)

DEADLINE_HOOK(sem_timedwait, (sem_t * sem, DEADLINE), (sem), CLOCK_REALTIME, SETS_ERRNO)
DEADLINE_HOOK(sem_clockwait, (sem_t * sem, clockid_t clock, DEADLINE), (sem, clock), clock,
              SETS_ERRNO)
