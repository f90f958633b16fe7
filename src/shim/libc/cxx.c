/* libstdc++ reads clocks and waits on behalf of whoever calls it. Hooking those few functions tells
 * us who that is: the game, or a driver or OpenAL that is at work on the game's thread. */
#include "base/units.h"
#include "shim/host/callers.h"
#include "shim/host/next.h"
#include "shim/libc/clocks.h"
#include "shim/link/route.h"

/* As a std::chrono::time_point is returned. */
struct time_point {
    int64_t ns;
};

static struct time_point read_for(const void *caller, clockid_t clock)
{
    struct timespec now;
    clocks_read(clock, &now, caller);
    return (struct time_point){now.tv_sec * NS_PER_S + now.tv_nsec};
}

#define NOW_HOOK(name, symbol, clock)                                                              \
    EXPORT struct time_point name(void) __asm__(symbol);                                           \
    struct time_point name(void)                                                                   \
    {                                                                                              \
        return read_for(CALLER, clock);                                                            \
    }

NOW_HOOK(steady_clock_now, "_ZNSt6chrono3_V212steady_clock3nowEv", CLOCK_MONOTONIC)
NOW_HOOK(system_clock_now, "_ZNSt6chrono3_V212system_clock3nowEv", CLOCK_REALTIME)

/* What std::future's timed waits call. Returns false for a timeout. */
typedef bool future_wait(void *self, unsigned *word, unsigned value, bool timed, int64_t seconds,
                         int64_t ns);

#define FUTURE_HOOK(name, symbol)                                                                  \
    EXPORT future_wait name __asm__(symbol);                                                       \
    bool name(void *self, unsigned *word, unsigned value, bool timed, int64_t seconds, int64_t ns) \
    {                                                                                              \
        static struct hook_state state;                                                            \
        static const struct hook hook = {symbol, {0}, &state, true};                               \
        future_wait *real = route_linked(&hook, CALLER);                                           \
        bool for_driver = timed && caller_class(CALLER) >= CALLER_DRIVER;                          \
        this_thread.in_driver += for_driver;                                                       \
        bool woken = !real || real(self, word, value, timed, seconds, ns);                         \
        this_thread.in_driver -= for_driver;                                                       \
        return woken;                                                                              \
    }

#define FUTEX_BASE "_ZNSt28__atomic_futex_unsigned_base"
#define PARAMETERS                                                                                 \
    "EPjjbNSt6chrono8durationI" INT64 "St5ratioIL" INT64 "1EL" INT64 "1EEEENS2_I" INT64            \
    "S3_IL" INT64 "1EL" INT64 "1000000000EEEE"
#ifdef __LP64__
#define INT64 "l"
#else
#define INT64 "x"
#endif

FUTURE_HOOK(future_wait_system, FUTEX_BASE "19_M_futex_wait_until" PARAMETERS)
FUTURE_HOOK(future_wait_steady, FUTEX_BASE "26_M_futex_wait_until_steady" PARAMETERS)
