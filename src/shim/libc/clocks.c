#include "shim/libc/clocks.h"

#include "shim/host/next.h"
#include "shim/time/game_clock.h"
#include "shim/time/modes.h"
#include "time/bend.h"

/* As in <sys/timeb.h>. */
struct timeb {
    time_t time;
    unsigned short millitm;
    short timezone;
    short dstflag;
};

inline bool clocks_read(clockid_t clock, struct timespec *out, const void *caller)
{
    enum epoch epoch = clock_epoch(clock);
    if (time_is_real_for(caller) || epoch == EPOCH_COUNT || !out)
        return false;
    const struct timeline *timeline = session_timeline();
    bool is_bent = timeline_is_bent(timeline);
    struct moment now = game_clock_now();
    if (is_bent)
        *out = timespec_from_ns(now.game.ns + timeline->epoch_ns[epoch]);
    const struct clock_mode *mode = clock_mode();
    if (mode->read)
        mode->read(now, caller);
    return is_bent;
}

int clocks_get(clockid_t clock, struct timespec *out, const void *caller)
{
    /* If a command slows the clock down just before the real read, that read lies in the game's
     * future. */
    for (;;) {
        bool was_bent = timeline_is_bent(session_timeline());
        if (clocks_read(clock, out, caller))
            return 0;
        int result = next.clock_gettime(clock, out);
        if (was_bent || !timeline_is_bent(session_timeline()))
            return result;
    }
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *out)
{
    return clocks_get(clock, out, CALLER);
}

EXPORT int gettimeofday(struct timeval *restrict out, void *restrict zone)
{
    struct timespec now;
    if (!clocks_read(CLOCK_REALTIME, &now, CALLER))
        return next.gettimeofday(out, zone);
    struct timeval ignored;
    if (zone && next.gettimeofday(&ignored, zone) != 0)
        return -1;
    /* `out` is declared non-null, yet glibc takes NULL, and programs pass it to ask for the zone
     * alone. */
    struct timeval *volatile maybe = out;
    if (maybe)
        *out = (struct timeval){now.tv_sec, (suseconds_t)(now.tv_nsec / NS_PER_US)};
    return 0;
}

EXPORT time_t time(time_t *out)
{
    struct timespec now;
    if (!clocks_read(CLOCK_REALTIME, &now, CALLER))
        return next.time(out);
    if (out)
        *out = now.tv_sec;
    return now.tv_sec;
}

EXPORT int timespec_get(struct timespec *out, int base)
{
    session_ensure();
    if (base != TIME_UTC || !clocks_read(CLOCK_REALTIME, out, CALLER))
        return next.timespec_get(out, base);
    return base;
}

EXPORT int ftime(struct timeb *out)
{
    struct timespec now;
    if (!clocks_read(CLOCK_REALTIME, &now, CALLER))
        return next.ftime(out);
    *out = (struct timeb){now.tv_sec, (unsigned short)(now.tv_nsec / NS_PER_MS), 0, 0};
    return 0;
}
