#include "base/fast.h"

#include "shim/libc/clocks.h"

#include "shim/host/next.h"
#include "shim/time/mode_probe.h"

/* As in <sys/timeb.h>. */
struct timeb {
    time_t time;
    unsigned short millitm;
    short timezone;
    short dstflag;
};

int64_t clocks_span_until(clockid_t clock, const struct timespec *deadline, struct moment *now)
{
    bool bent = timeline_is_bent(session.timeline);
    int64_t clock_ns = bent ? 0 : clock_read_ns(clock);
    *now = clocks_now();
    if (bent)
        clock_ns = now->game.ns + session.timeline->epoch_ns[clock_epoch(clock)];
    return ns_from_timespec(deadline) - clock_ns;
}

int64_t clocks_patience_ns(void)
{
    /* Not round numbers, so that a try seldom ends just as a timer's signal comes. */
    return session.timeline->offset_ns ? 7300 * NS_PER_US : 47300 * NS_PER_US;
}

void clocks_warp(int64_t by_ns)
{
    if (by_ns <= 0)
        return;
    bend_timeline(session.timeline);
    timeline_warp(session.timeline, by_ns);
}

static inline void store_time(enum epoch epoch, int64_t game_ns, struct timespec *out)
{
    /* It is nearly always still the same second, and a division is a tenth of the whole read. */
    static THREAD_LOCAL volatile uint32_t last_second[EPOCH_COUNT];
    uint64_t second = last_second[epoch];
    uint64_t ns = (uint64_t)(game_ns + session.timeline->epoch_ns[epoch]);
    if (__builtin_expect(ns - second * NS_PER_S >= NS_PER_S, 0)) {
        second = ns / NS_PER_S;
        last_second[epoch] = (uint32_t)second;
    }
    *out = (struct timespec){(time_t)second, (long)(ns - second * NS_PER_S)};
}

bool clocks_read(clockid_t clock, struct timespec *out)
{
    enum epoch epoch = clock_epoch(clock);
    if (epoch == EPOCH_COUNT || !out)
        return false;
    bool bent = timeline_is_bent(session.timeline);
    struct moment now = clocks_now();
    if (bent)
        store_time(epoch, now.game.ns, out);
    if (virtual_is_on()) {
        probe_clock_read(virtual_user(), now, (uintptr_t)out);
        return bent;
    }
    if (this_thread.uncapping)
        clocks_warp(limiter_clock_read(&this_thread.limiter, now));
    if (session.timeline->frame_start_ns)
        stepper_clock_read(&this_thread.stepper, session.timeline, now, clock_now);
    return bent;
}

__attribute__((noinline)) int clocks_get(clockid_t clock, struct timespec *out, const void *caller)
{
    session_ensure();
    for (;;) {
        bool was_bent = timeline_is_bent(session.timeline);
        if (!time_is_real_for(caller) && clocks_read(clock, out))
            return 0;
        int result = next.clock_gettime(clock, out);
        if (was_bent || !timeline_is_bent(session.timeline))
            return result;
    }
}

/* A real time that was read after a command had slowed the clock would lie in the game's future. */
__attribute__((noinline)) static int read_unbent(clockid_t clock, struct timespec *out,
                                                 const void *caller)
{
    if (next.bare_clock(clock, out) == 0 && !timeline_is_bent(session.timeline))
        return 0;
    return clocks_get(clock, out, caller);
}

__attribute__((noinline, cold)) static int read_while_changing(enum epoch epoch,
                                                               struct timespec *out)
{
    store_time(epoch, timeline_read(session.timeline, clock_now).game.ns, out);
    return 0;
}

__attribute__((noinline, flatten)) static int read_plainly(enum epoch epoch, struct timespec *out)
{
    struct game_time now;
    if (!timeline_read_quickly(session.timeline, clock_now, &now))
        return read_while_changing(epoch, out);
    store_time(epoch, now.ns, out);
    return 0;
}

/* The two common cases are apart from the rest, so that neither pays for its stack frame. */
EXPORT int clock_gettime(clockid_t clock, struct timespec *out)
{
    if (__builtin_expect(session.started, 1) && __builtin_expect(!this_thread.uncapping, 1)) {
        const struct timeline *timeline = session.timeline;
        if (!timeline_is_bent(timeline))
            return read_unbent(clock, out, CALLER);
        if (!this_thread.in_driver && !this_thread.keeps_real_time && !timeline->may_hold &&
            caller_known_class(CALLER) < CALLER_REAL && clock_epoch(clock) != EPOCH_COUNT)
            return read_plainly(clock_epoch(clock), out);
    }
    return clocks_get(clock, out, CALLER);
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
        *out = (struct timeval){now.tv_sec, (suseconds_t)(now.tv_nsec / NS_PER_US)};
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
