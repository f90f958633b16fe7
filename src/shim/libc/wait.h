/* Carries out one of the game's timed waits, as the clock mode says. Every wait hook has this
 * shape:
 *
 *     if (time_is_unwatched() || !wait_for(&wait, ...))
 *         return next.function(...);
 *     do
 *         result = next.function(..., wait_span(&wait));
 *     while (timed_out(result) && !wait_expire(&wait));
 *
 * A long wait takes many tries, so that it follows changes to the timeline. A wait that is skipped
 * still takes one try, so that it notices what is ready. */
#pragma once

#include <signal.h>

#include "shim/time/modes.h"

struct wait {
    struct timed_wait timed;
    struct timespec scratch;
    int saved_errno;
    bool is_noted; /* among the habits of its thread */
    bool blocks_signals;
    sigset_t mask_before;
};

/* These return false for a wait that is to be passed on as it is: one with no timeout, a zero or
 * invalid one, on a clock that stays real, or under no clock mode. */
bool wait_for(struct wait *wait, enum wait_kind kind, const struct timespec *span);
bool wait_for_ms(struct wait *wait, enum wait_kind kind, int span_ms);
bool wait_until(struct wait *wait, enum wait_kind kind, clockid_t clock,
                const struct timespec *deadline);

/* Begins a wait that the caller has noted, and has chosen to carry out. */
void wait_begin_unnoted(struct wait *wait, enum wait_kind kind, int64_t span_ns);

/* These return the real timeout for the next try, as a span or as a time on a real clock. It is
 * valid until the next call. A span is zero only if the wait is over or skipped. */
const struct timespec *wait_span(struct wait *wait);
const struct timespec *wait_deadline(struct wait *wait, clockid_t clock);

/* A try timed out. Returns whether the game's wait has too; if not, errno is as at the start. */
bool wait_expire(struct wait *wait);

/* A signal that came between two tries would not interrupt the wait. For calls that take a signal
 * mask, this blocks signals if there will be several, and returns the mask to pass in place of
 * `mask`, which may be NULL. wait_unblock must follow; it keeps errno. */
const sigset_t *wait_block(struct wait *wait, const sigset_t *mask);
void wait_unblock(struct wait *wait);

/* Returns the game time that is left of the wait. */
struct timespec wait_left(const struct wait *wait);
