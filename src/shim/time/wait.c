#include "shim/time/wait.h"

#include <errno.h>

#include "shim/libc/clocks.h"
#include "shim/time/mode_probe.h"

static void begin(struct wait *wait, enum wait_kind kind, struct moment now, int64_t span_ns)
{
    wait->kind = kind;
    wait->plan = PLAN_WAIT;
    wait->start = wait->now = now;
    wait->deadline.ns = now.game.ns + span_ns;
    wait->drives = stepper_drives(&this_thread.stepper, session.timeline);
    wait->due = stepper_wait_end(wait->drives ? &this_thread.stepper : &(struct stepper){0}, now,
                                 wait->deadline);
    wait->saved_errno = errno;
    wait->blocks_signals = false;
    if (virtual_is_on())
        wait->due = probe_clock_wait_begin(virtual_user(), kind, now, wait->deadline);
    else if (this_thread.uncapping)
        wait->plan = limiter_plan(&this_thread.limiter, kind, now.game, wait->deadline);
}

bool wait_for(struct wait *wait, enum wait_kind kind, const struct timespec *span)
{
    if (!timespec_is_valid(span) || ns_from_timespec(span) == 0)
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
    if (!timespec_is_valid(deadline) || clock_epoch(clock) == EPOCH_COUNT)
        return false;
    struct moment now;
    int64_t span_ns = clocks_span_until(clock, deadline, &now);
    begin(wait, kind, now, span_ns);
    return true;
}

static int64_t real_span_ns(const struct wait *wait)
{
    if (wait->plan != PLAN_WAIT)
        return 0;
    if (virtual_is_on())
        return probe_clock_wait_span(virtual_user(), wait->now, wait->deadline, wait->due);
    int64_t span_ns = timeline_real_span(wait->deadline.ns - wait->now.game.ns, wait->now.speed);
    /* A held clock may not move for a while, however little is left. */
    if (span_ns > 0 && wait->now.held_ns > 0)
        span_ns = max64(span_ns, NS_PER_MS);
    if (wait->drives)
        span_ns = min64(span_ns, max64(wait->due.ns - wait->now.real.ns, 1));
    return min64(span_ns, clocks_patience_ns());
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

static bool expire_virtually(struct wait *wait)
{
    bool expired = probe_clock_wait_expire(virtual_user(), wait->kind, wait->deadline, wait->due);
    wait->now = clocks_now();
    if (!expired)
        errno = wait->saved_errno;
    return expired;
}

bool wait_expire(struct wait *wait)
{
    if (virtual_is_on())
        return expire_virtually(wait);
    struct moment now = wait->now = clocks_now();
    if (wait->plan == PLAN_WAIT && now.game.ns < wait->deadline.ns && !wait->drives) {
        stepper_still_waiting(session.timeline, now, wait->deadline, wait->due, clock_now);
        now = wait->now = clocks_now();
    }
    if (wait->plan == PLAN_WAIT && now.game.ns < wait->deadline.ns &&
        !(wait->drives && now.real.ns >= wait->due.ns)) {
        errno = wait->saved_errno;
        return false;
    }
    if (wait->plan == PLAN_WARP)
        clocks_warp(wait->deadline.ns - now.game.ns);
    struct shortfall asked = {wait->deadline, wait->deadline.ns - wait->start.game.ns};
    if (wait->drives && wait->plan != PLAN_SKIP && clocks_now().game.ns < wait->deadline.ns)
        stepper_wait_fell_short(&this_thread.stepper, session.timeline, asked, clock_now);
    if (this_thread.uncapping)
        clocks_warp(limiter_expired(&this_thread.limiter, wait->kind, wait->plan, wait->start.game,
                                    wait->deadline, now.real.ns - wait->start.real.ns));
    return true;
}

const sigset_t *wait_block(struct wait *wait, const sigset_t *mask)
{
    if (real_span_ns(wait) < clocks_patience_ns() && wait->now.held_ns == 0)
        return mask;
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &wait->mask_before);
    wait->blocks_signals = true;
    return mask ? mask : &wait->mask_before;
}

void wait_unblock(struct wait *wait)
{
    int saved_errno = errno;
    if (wait->blocks_signals)
        sigprocmask(SIG_SETMASK, &wait->mask_before, NULL);
    errno = saved_errno;
}

struct timespec wait_left(const struct wait *wait)
{
    struct moment now = clocks_now();
    int64_t left_ns = wait->deadline.ns - now.game.ns;
    /* Or a sleep that is resumed after each of a timer's signals would never end on a held clock.
     */
    if (now.held_ns > 0)
        left_ns = min64(left_ns, (int64_t)((double)(wait->due.ns - now.real.ns) * now.speed));
    return timespec_from_ns(left_ns);
}
