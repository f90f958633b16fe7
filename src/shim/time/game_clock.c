#include "shim/time/game_clock.h"

#include "time/bend.h"

int64_t game_clock_span_until(clockid_t clock, const struct timespec *deadline, struct moment *now)
{
    bool bent = timeline_is_bent(session_timeline());
    int64_t clock_ns = bent ? 0 : clock_read_ns(clock);
    *now = game_clock_now();
    if (bent)
        clock_ns = now->game.ns + session_timeline()->epoch_ns[clock_epoch(clock)];
    return ns_from_timespec(deadline) - clock_ns;
}

int64_t game_clock_recheck_ns(void)
{
    /* A timeline that has jumped will do so again, so it is checked more often. The times are not
     * round, so that a sleep seldom ends just as a timer's signal comes. */
    return session_timeline()->offset_ns ? 7300 * NS_PER_US : 47300 * NS_PER_US;
}

void game_clock_warp(int64_t by_ns)
{
    if (by_ns <= 0)
        return;
    bend_timeline(session_timeline());
    timeline_warp(session_timeline(), by_ns);
}
