#include "core/stepper.h"

/* With no frame for this long, the game is loading or gone. */
#define ABSENCE_NS NS_PER_S
#define ABSENT_READS 3

#define SPIN_GAP_NS (100 * NS_PER_US)
#define SPIN_READS 200
#define SPIN_NS NS_PER_MS
/* Another thread's spin counts only when a frame may be waiting for it. */
#define SPIN_ABSENCE_NS (100 * NS_PER_MS)

#define DEBT_GROWTH_NS (10 * NS_PER_US)

static void allow(struct timeline *timeline, int64_t floor_ns, int64_t ceiling_ns, real_clock clock)
{
    if (!timeline_lock(timeline, clock))
        return;
    timeline_allow(timeline, (struct game_time){floor_ns}, (struct game_time){ceiling_ns}, clock);
    timeline_unlock(timeline);
}

void stepper_frame(struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                   int64_t max_dt_ns, real_clock clock)
{
    timeline->heard_ns = clock().ns;
    if (!timeline_lock(timeline, clock))
        return;
    timeline_stop(timeline, clock);
    struct game_time start = {0};
    if (dt_ns && timeline->frame_start_ns)
        start.ns = timeline->frame_start_ns + (max_dt_ns ? min64(dt_ns, max_dt_ns) : dt_ns);
    start = timeline_allow(timeline, start, start, clock);
    if (!dt_ns) {
        /* A game's dt runs from one read of the clock to the next, not from swap to swap. */
        int64_t from_ns = stepper->read_in_frame ? stepper->last_read.ns : start.ns;
        timeline_allow(timeline, start, (struct game_time){from_ns + max_dt_ns}, clock);
    }
    timeline->frame_start_ns = start.ns;
    timeline_unlock(timeline);

    stepper->drives = true;
    stepper->max_dt_ns = dt_ns ? 0 : max_dt_ns;
    stepper->read_in_frame = false;
    stepper->wait_fell_short = false;
    stepper->held_reads = 0;
    stepper->spin_reads = 0;
}

static bool is_stuck(struct stepper *stepper, const struct timeline *timeline, struct moment now)
{
    bool same = now.held_ns > 0 && now.game.ns == stepper->last_read.ns;
    stepper->held_reads = same ? (int)min64(stepper->held_reads + 1, ABSENT_READS) : 0;
    if (!same || now.real.ns - stepper->last_read_at.ns > SPIN_GAP_NS) {
        stepper->spin_reads = 0;
        stepper->spin_start = now.real;
    }
    stepper->spin_reads = (int)min64(stepper->spin_reads + 1, SPIN_READS);

    int64_t absent_ns = now.real.ns - timeline->heard_ns;
    bool spins =
        stepper->spin_reads == SPIN_READS && now.real.ns - stepper->spin_start.ns > SPIN_NS;
    if (spins && (stepper->drives || absent_ns > SPIN_ABSENCE_NS))
        return true;
    return stepper->held_reads == ABSENT_READS && absent_ns > ABSENCE_NS;
}

void stepper_clock_read(struct stepper *stepper, struct timeline *timeline, struct moment now,
                        real_clock clock)
{
    if (is_stuck(stepper, timeline, now))
        allow(timeline, 0, NO_CEILING, clock);
    else if (stepper->max_dt_ns && !stepper->read_in_frame)
        allow(timeline, 0, timeline->frame_start_ns + stepper->max_dt_ns, clock);
    stepper->last_read = now.game;
    stepper->last_read_at = now.real;
    stepper->read_in_frame = true;
    stepper->read_since_wait = true;
}

void stepper_still_waiting(struct timeline *timeline, struct moment now, real_clock clock)
{
    if (now.held_ns > 0 && now.real.ns - timeline->heard_ns > ABSENCE_NS)
        allow(timeline, 0, NO_CEILING, clock);
}

struct real_time stepper_wait_end(struct stepper *stepper, struct moment now,
                                  struct game_time deadline)
{
    /* A limiter with a running deadline, if it is slower than the clock's step, asks for more with
     * every frame. It waits only for what is new, as does one that repeats a wait. */
    int64_t span_ns = deadline.ns - now.game.ns;
    bool is_debt =
        span_ns > stepper->last_span_ns + DEBT_GROWTH_NS && deadline.ns > stepper->owed.ns;
    bool is_repeat = stepper->wait_fell_short && stepper->read_since_wait;
    stepper->last_span_ns = span_ns;
    if ((is_debt || is_repeat) && stepper->owed.ns > now.game.ns)
        span_ns = deadline.ns - stepper->owed.ns;
    return (struct real_time){now.real.ns + timeline_real_span(span_ns, now.speed)};
}

void stepper_wait_fell_short(struct stepper *stepper, struct timeline *timeline,
                             struct game_time deadline, real_clock clock)
{
    /* It looked at the clock after the last such wait, and waited again: it needs the time. */
    if (stepper->wait_fell_short && stepper->read_since_wait)
        allow(timeline, deadline.ns, deadline.ns, clock);
    stepper->wait_fell_short = true;
    stepper->read_since_wait = false;
    stepper->owed = deadline;
}
