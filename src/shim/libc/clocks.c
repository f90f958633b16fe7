#include "shim/libc/clocks.h"

#include "shim/frame/beat.h"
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

/* A read nearly always falls into the same second as the one before, and then needs no division.
 * The variable is volatile because a signal handler may read the clock too. */
static struct timespec to_timespec(enum epoch epoch, int64_t ns)
{
    static THREAD_LOCAL volatile uint32_t last_second[EPOCH_COUNT];
    int64_t second = last_second[epoch];
    if ((uint64_t)(ns - second * NS_PER_S) >= NS_PER_S) {
        second = ns / NS_PER_S;
        last_second[epoch] = (uint32_t)second;
    }
    return (struct timespec){(time_t)second, (long)(ns - second * NS_PER_S)};
}

/* Returns the time that the game is to get, once a clock mode applies. */
static int64_t read_in_mode(clockid_t clock, enum epoch epoch, struct call_site site)
{
    struct timeline *timeline = session_timeline();
    bool is_bent = timeline_is_bent(timeline);
    int64_t ns = is_bent ? 0 : clock_read_ns(clock);
    struct moment now = game_clock_now();
    if (timeline_is_bent(timeline))
        ns = now.game.ns + timeline->epoch_ns[epoch];
    const struct clock_mode *mode = clock_mode();
    return mode->read
               ? ns + mode->read(&(struct clock_read){
                          now, site, epoch, caller_class(site.return_address) == CALLER_PROGRAM})
               : ns;
}

/* Games read the clock in tight loops. A dilated read costs 0.14 native ones less with everything
 * inlined here, and 0.08 less without the division above. */
__attribute__((flatten)) int clocks_read(clockid_t clock, struct timespec *out, const void *caller)
{
    enum epoch epoch = clock_epoch(clock);
    session_ensure();
    bool is_watched = session.watches_threads;
    if (epoch == EPOCH_COUNT || !out ||
        ((is_watched || time_has_mode()) && caller_keeps_real_time(caller)))
        return next.clock_gettime(clock, out);
    struct call_site site = SITE_OF(caller);
    if (is_watched)
        beat_note_read(site);
    int result = 0;
    bool has_mode = time_has_mode();
    if (!has_mode)
        result = next.clock_gettime(clock, out);
    /* If a command has slowed the clock down meanwhile, that real time lies in the game's future.
     */
    if (has_mode || (time_has_mode() && !caller_keeps_real_time(caller)))
        *out = to_timespec(epoch, read_in_mode(clock, epoch, site));
    if (is_watched && result == 0)
        beat_note_time(site, out);
    return result;
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *out)
{
    return clocks_read(clock, out, CALLER);
}

EXPORT int gettimeofday(struct timeval *restrict out, void *restrict zone)
{
    struct timespec now;
    if (time_is_unwatched() || clocks_read(CLOCK_REALTIME, &now, CALLER) != 0)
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
    if (time_is_real() || clocks_read(CLOCK_REALTIME, &now, CALLER) != 0)
        return next.time(out);
    if (out)
        *out = now.tv_sec;
    return now.tv_sec;
}

EXPORT int timespec_get(struct timespec *out, int base)
{
    if (time_is_unwatched() || base != TIME_UTC || clocks_read(CLOCK_REALTIME, out, CALLER) != 0)
        return next.timespec_get(out, base);
    return base;
}

EXPORT int ftime(struct timeb *out)
{
    struct timespec now;
    if (time_is_real() || clocks_read(CLOCK_REALTIME, &now, CALLER) != 0)
        return next.ftime(out);
    *out = (struct timeb){now.tv_sec, (unsigned short)(now.tv_nsec / NS_PER_MS), 0, 0};
    return 0;
}
