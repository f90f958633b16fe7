#include "shim/libc/wait.h"

#include <errno.h>

#include "shim/frame/beat.h"
#include "shim/time/game_clock.h"
#include "time/bend.h"

static void begin(struct wait *wait, enum wait_kind kind, struct moment now, int64_t span_ns)
{
    wait->timed = (struct timed_wait){
        .kind = kind,
        .start = now,
        .now = now,
        .deadline = {now.game.ns + span_ns},
        .due = {now.real.ns + timeline_real_span(span_ns, now.speed)},
    };
    wait->saved_errno = errno;
    wait->blocks_signals = false;
    wait->is_noted = session.watches_threads;
    const struct clock_mode *mode = clock_mode();
    if (mode->wait_begin)
        mode->wait_begin(&wait->timed);
}

void wait_begin_unnoted(struct wait *wait, enum wait_kind kind, int64_t span_ns)
{
    begin(wait, kind, game_clock_now(), span_ns);
    wait->is_noted = false;
}

/* Notes the wait, and returns whether it is ours to carry out. */
static bool note(const struct wait *wait, enum wait_kind kind, int64_t span_ns)
{
    if (session.watches_threads)
        beat_note_wait(simulation_site(NULL, wait), kind, max64(span_ns, 0));
    return time_has_mode() || (session.times_waits && kind != WAIT_SLEEP);
}

bool wait_for(struct wait *wait, enum wait_kind kind, const struct timespec *span)
{
    if (!timespec_is_valid(span) || ns_from_timespec(span) == 0 ||
        !note(wait, kind, ns_from_timespec(span)))
        return false;
    begin(wait, kind, game_clock_now(), ns_from_timespec(span));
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
    if (!note(wait, kind, game_clock_span_until(clock, deadline, &now)))
        return false;
    /* That may have been the thread's beat, which moves the clock. */
    int64_t span_ns = game_clock_span_until(clock, deadline, &now);
    begin(wait, kind, now, span_ns);
    return true;
}

const struct timespec *wait_span(struct wait *wait)
{
    wait->scratch = timespec_from_ns(clock_mode()->wait_try_ns(&wait->timed));
    return &wait->scratch;
}

const struct timespec *wait_deadline(struct wait *wait, clockid_t clock)
{
    int64_t span_ns = clock_mode()->wait_try_ns(&wait->timed);
    wait->scratch = timespec_from_ns(span_ns ? clock_read_ns(clock) + span_ns : 0);
    return &wait->scratch;
}

bool wait_expire(struct wait *wait)
{
    wait->timed.now = game_clock_now();
    const struct clock_mode *mode = clock_mode();
    if (!mode->wait_is_over(&wait->timed)) {
        errno = wait->saved_errno;
        return false;
    }
    if (mode->wait_end)
        mode->wait_end(&wait->timed);
    if (wait->is_noted)
        beat_note_timeout(wait->timed.kind, wait->timed.deadline.ns - wait->timed.start.game.ns);
    return true;
}

const sigset_t *wait_block(struct wait *wait, const sigset_t *mask)
{
    if (clock_mode()->wait_try_ns(&wait->timed) < game_clock_recheck_ns() &&
        wait->timed.now.withheld_ns == 0)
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
    struct moment now = game_clock_now();
    int64_t left_ns = wait->timed.deadline.ns - now.game.ns;
    /* At the ceiling, real time counts too. Otherwise a sleep that the game resumes after each of a
     * timer's signals would never end. */
    if (now.withheld_ns > 0)
        left_ns = min64(left_ns, (int64_t)((double)(wait->timed.due.ns - now.real.ns) * now.speed));
    return timespec_from_ns(left_ns);
}
