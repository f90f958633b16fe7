#include "shim/wait.h"

#include "shim/clocks.h"

static bool is_valid(const struct timespec *time)
{
    return time && time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < NS_PER_S;
}

static void begin(struct wait *wait, enum wait_kind kind, struct moment now, int64_t span_ns)
{
    *wait =
        (struct wait){.kind = kind, .start = now, .now = now, .deadline = {now.game.ns + span_ns}};
    if (this_thread.uncapping)
        wait->plan = limiter_plan(&this_thread.limiter, kind, now.game, wait->deadline);
}

bool wait_for(struct wait *wait, enum wait_kind kind, const struct timespec *span)
{
    if (!is_valid(span) || ns_from_timespec(span) == 0)
        return false;
    begin(wait, kind, clocks_now(), ns_from_timespec(span));
    return true;
}

bool wait_for_ms(struct wait *wait, enum wait_kind kind, int span_ms)
{
    struct timespec span = timespec_from_ns(span_ms * NS_PER_MS);
    return wait_for(wait, kind, &span);
}

bool wait_until(struct wait *wait, enum wait_kind kind, clockid_t clock,
                const struct timespec *deadline)
{
    enum epoch epoch = clock_epoch(clock);
    if (!is_valid(deadline) || epoch == EPOCH_COUNT)
        return false;
    bool bent = timeline_is_bent(session.timeline);
    int64_t clock_ns = bent ? 0 : clock_read_ns(clock);
    struct moment now = clocks_now();
    if (bent)
        clock_ns = now.game.ns + session.timeline->epoch_ns[epoch];
    begin(wait, kind, now, ns_from_timespec(deadline) - clock_ns);
    return true;
}

static int64_t real_span_ns(const struct wait *wait)
{
    if (wait->plan != PLAN_WAIT)
        return 0;
    return timeline_real_span(wait->deadline.ns - wait->now.game.ns, wait->now.speed);
}

const struct timespec *wait_span(struct wait *wait)
{
    wait->scratch = timespec_from_ns(real_span_ns(wait));
    return &wait->scratch;
}

const struct timespec *wait_deadline(struct wait *wait, clockid_t clock)
{
    int64_t span_ns = real_span_ns(wait);
    wait->scratch = timespec_from_ns(span_ns ? clock_read_ns(clock) + span_ns : 0);
    return &wait->scratch;
}

bool wait_expire(struct wait *wait)
{
    wait->now = clocks_now();
    if (wait->plan == PLAN_WAIT && wait->now.game.ns < wait->deadline.ns)
        return false;
    if (wait->plan == PLAN_WARP)
        clocks_warp(wait->deadline.ns - wait->now.game.ns);
    if (this_thread.uncapping)
        limiter_expired(&this_thread.limiter, wait->kind, wait->plan, wait->start.game,
                        wait->deadline, wait->now.real.ns - wait->start.real.ns);
    return true;
}

struct timespec wait_left(const struct wait *wait)
{
    return timespec_from_ns(wait->deadline.ns - clocks_now().game.ns);
}
