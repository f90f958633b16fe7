#include "shim/clocks.h"

#include "shim/next.h"

/* As in <sys/timeb.h>. */
struct timeb {
    time_t time;
    unsigned short millitm;
    short timezone;
    short dstflag;
};

void clocks_warp(int64_t by_ns)
{
    if (by_ns <= 0)
        return;
    clock_bend(session.timeline);
    timeline_warp(session.timeline, by_ns);
}

bool clocks_read(clockid_t clock, struct timespec *out)
{
    enum epoch epoch = clock_epoch(clock);
    if (epoch == EPOCH_COUNT || !out)
        return false;
    bool bent = timeline_is_bent(session.timeline);
    struct moment now = clocks_now();
    if (this_thread.uncapping)
        clocks_warp(limiter_clock_read(&this_thread.limiter, now));
    if (bent)
        *out = timespec_from_ns(now.game.ns + session.timeline->epoch_ns[epoch]);
    return bent;
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *out)
{
    if (time_is_real() || !clocks_read(clock, out))
        return next.clock_gettime(clock, out);
    return 0;
}

EXPORT int gettimeofday(struct timeval *restrict out, void *restrict zone)
{
    struct timespec now;
    if (time_is_real() || !clocks_read(CLOCK_REALTIME, &now))
        return next.gettimeofday(out, zone);
    struct timeval ignored;
    if (zone && next.gettimeofday(&ignored, zone) != 0)
        return -1;
    /* Declared non-null, yet glibc takes NULL, and programs pass it to ask for the zone alone. */
    struct timeval *volatile maybe = out;
    if (maybe)
        *out = (struct timeval){now.tv_sec, now.tv_nsec / NS_PER_US};
    return 0;
}

EXPORT time_t time(time_t *out)
{
    struct timespec now;
    if (time_is_real() || !clocks_read(CLOCK_REALTIME, &now))
        return next.time(out);
    if (out)
        *out = now.tv_sec;
    return now.tv_sec;
}

EXPORT int timespec_get(struct timespec *out, int base)
{
    if (time_is_real() || base != TIME_UTC || !clocks_read(CLOCK_REALTIME, out))
        return next.timespec_get(out, base);
    return base;
}

EXPORT int ftime(struct timeb *out)
{
    struct timespec now;
    if (time_is_real() || !clocks_read(CLOCK_REALTIME, &now))
        return next.ftime(out);
    *out = (struct timeb){now.tv_sec, (unsigned short)(now.tv_nsec / NS_PER_MS), 0, 0};
    return 0;
}
