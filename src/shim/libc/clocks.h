/* The clocks as the game sees them. */
#ifndef TICKWARP_SHIM_LIBC_CLOCKS_H
#define TICKWARP_SHIM_LIBC_CLOCKS_H

#include "base/clock.h"
#include "shim/session/session.h"

static inline struct moment clocks_now(void)
{
    struct timeline *timeline = session.timeline;
    if (timeline_is_bent(timeline))
        return timeline_read(timeline, clock_now);
    struct real_time now = clock_now();
    return (struct moment){now, {now.ns}, 1.0, 0};
}

/* Tells a clock that frames drive that the game is not stuck: it is we who hold it. */
static inline void clocks_expect_frame(struct real_time by)
{
    if (this_thread.stepper.frame)
        session.timeline->heard_ns = by.ns;
}

/* The game time from now, which is stored, until `deadline` on a clock that has an epoch. */
int64_t clocks_span_until(clockid_t clock, const struct timespec *deadline, struct moment *now);

/* How long a wait or a timer may go without looking at the timeline again. */
int64_t clocks_patience_ns(void);

/* Moves every clock of the launch forward. */
void clocks_warp(int64_t by_ns);

/* Answers a read by the game, once time_is_real has said no. Returns false if this clock has to
 * be read as it really is. */
bool clocks_read(clockid_t clock, struct timespec *out);

/* clock_gettime, as it is for code at `caller`. */
int clocks_get(clockid_t clock, struct timespec *out, const void *caller);

#endif
