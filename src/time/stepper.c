#include "time/stepper.h"

#include <stdlib.h>

/* With no frame for this long, the game is loading or gone. */
#define ABSENCE_NS NS_PER_S
#define LONG_ABSENCE_NS (10 * NS_PER_S)
#define ABSENT_READS 3
/* Frames may themselves be waiting for a timer or a worker. Each frame that came only after such a
 * wait was let through divides the absence needed by 8; each other frame doubles it. */
#define HASTE_STEP 3
#define HASTE_MAX 12

#define SPIN_GAP_NS (100 * NS_PER_US)
#define SPIN_READS 200
#define SPIN_NS NS_PER_MS
/* Another thread's spin counts only when a frame may be waiting for it. */
#define SPIN_ABSENCE_NS (100 * NS_PER_MS)

#define SAME_DEADLINE_NS NS_PER_MS
#define GROWTH_MIN_NS (10 * NS_PER_US)
#define GROWTH_MAX_NS (125 * NS_PER_MS)

static void allow(struct timeline *timeline, int64_t floor_ns, int64_t ceiling_ns, real_clock clock)
{
    if (!timeline_lock(timeline, clock))
        return;
    timeline_allow(timeline, (struct game_time){floor_ns}, (struct game_time){ceiling_ns}, clock);
    timeline_unlock(timeline);
}

static void advance(const struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                    int64_t max_dt_ns, real_clock clock)
{
    timeline_stop(timeline, clock);
    struct game_time start = {0};
    if (dt_ns && timeline->frame_start_ns)
        start.ns = timeline->frame_start_ns + (max_dt_ns ? min64(dt_ns, max_dt_ns) : dt_ns);
    start = timeline_allow(timeline, start, start, clock);
    if (!dt_ns) {
        /* A game's dt runs from one frame's read of the clock to the next's, not between swaps. */
        int64_t from_ns = stepper->first_read.ns ? stepper->first_read.ns : start.ns;
        timeline_allow(timeline, start, (struct game_time){from_ns + max_dt_ns}, clock);
    }
    timeline->frame_start_ns = start.ns;
    int64_t haste = timeline->haste + (atomic_exchange(&timeline->relieved, 0) ? HASTE_STEP : -1);
    timeline->haste = (int32_t)clamp64(haste, 0, HASTE_MAX);
}

void stepper_frame(struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                   int64_t max_dt_ns, real_clock clock)
{
    timeline->heard_ns = clock().ns;
    if (timeline_lock(timeline, clock)) {
        advance(stepper, timeline, dt_ns, max_dt_ns, clock);
        timeline_unlock(timeline);
    }
    bool grew = stepper->longest.span_ns > stepper->previous.span_ns + GROWTH_MIN_NS;
    *stepper = (struct stepper){
        .frame = ++timeline->frames,
        .max_dt_ns = dt_ns ? 0 : max_dt_ns,
        .previous = stepper->longest,
        .growths = grew ? (int)min64(stepper->growths + 1, 2) : 0,
    };
}

bool stepper_halt(struct timeline *timeline, real_clock clock)
{
    if (!timeline_lock(timeline, clock))
        return false;
    timeline_halt(timeline, clock);
    timeline->frame_start_ns = timeline_read(timeline, clock).game.ns;
    timeline_unlock(timeline);
    return true;
}

bool stepper_release(struct stepper *stepper, struct timeline *timeline, real_clock clock)
{
    if (!timeline_lock(timeline, clock))
        return false;
    timeline_allow(timeline, (struct game_time){0}, (struct game_time){NO_CEILING}, clock);
    timeline->frame_start_ns = 0;
    timeline->frames++;
    timeline_unlock(timeline);
    *stepper = (struct stepper){0};
    return true;
}

static bool frames_are_absent(const struct timeline *timeline, struct real_time now, int64_t for_ns)
{
    return now.ns - timeline->heard_ns > for_ns >> clamp64(timeline->haste, 0, HASTE_MAX);
}

static bool is_spinning(struct stepper *stepper, struct moment now)
{
    bool goes_on = now.real.ns - stepper->last_read.real.ns <= SPIN_GAP_NS;
    if (!goes_on || (stepper->spin_reads == 0 && now.held_ns == 0)) {
        stepper->spin_reads = 0;
        stepper->spin_start = now.real;
        return false;
    }
    stepper->spin_reads = (int)min64(stepper->spin_reads + 1, SPIN_READS);
    return stepper->spin_reads == SPIN_READS && now.real.ns - stepper->spin_start.ns > SPIN_NS;
}

void stepper_clock_read(struct stepper *stepper, struct timeline *timeline, struct moment now,
                        real_clock clock)
{
    bool drives = stepper_drives(stepper, timeline);
    bool spins = is_spinning(stepper, now) && now.held_ns > 0;
    bool same = now.held_ns > 0 && now.game.ns == stepper->last_read.game.ns;
    stepper->held_reads = same ? (int)min64(stepper->held_reads + 1, ABSENT_READS) : 0;

    if (stepper->held_reads == ABSENT_READS && now.real.ns - timeline->heard_ns > ABSENCE_NS) {
        allow(timeline, 0, NO_CEILING, clock);
    } else if (spins && (drives || frames_are_absent(timeline, now.real, SPIN_ABSENCE_NS))) {
        /* A little at a time, since a profiler looks the same. */
        timeline->relieved |= !drives;
        allow(timeline, 0, now.game.ns + (int64_t)(SPIN_NS * now.speed), clock);
    } else if (drives && stepper->max_dt_ns && !stepper->first_read.ns) {
        allow(timeline, 0, timeline->frame_start_ns + stepper->max_dt_ns, clock);
    }
    if (drives && !stepper->first_read.ns)
        stepper->first_read = now.game;
    stepper->last_read = now;
    stepper->read_since_wait = true;
}

void stepper_still_waiting(struct timeline *timeline, struct moment now, struct game_time deadline,
                           struct real_time due, real_clock clock)
{
    int64_t absent_ns = now.real.ns - timeline->heard_ns;
    bool is_overdue = now.real.ns >= due.ns && frames_are_absent(timeline, now.real, ABSENCE_NS);
    if (now.held_ns == 0 || (!is_overdue && absent_ns < LONG_ABSENCE_NS))
        return;
    timeline->relieved = 1;
    if (absent_ns > ABSENCE_NS)
        allow(timeline, 0, NO_CEILING, clock);
    else
        allow(timeline, deadline.ns, deadline.ns, clock);
}

/* It looked at the clock after a wait fell short, and waits for the same time again. */
static bool is_repeat(const struct stepper *stepper, struct game_time deadline)
{
    return stepper->shortfalls > 0 && stepper->read_since_wait &&
           llabs(deadline.ns - stepper->longest.deadline.ns) <= SAME_DEADLINE_NS;
}

struct real_time stepper_wait_end(const struct stepper *stepper, struct moment now,
                                  struct game_time deadline)
{
    int64_t from_ns = now.game.ns;
    /* A limiter with a running deadline, if it is slower than the clock's step, asks for more with
     * every frame. It waits only for what is new. */
    int64_t growth_ns = deadline.ns - now.game.ns - stepper->previous.span_ns;
    if (is_repeat(stepper, deadline))
        from_ns = max64(from_ns, stepper->longest.deadline.ns);
    else if (stepper->growths == 2 && growth_ns > GROWTH_MIN_NS && growth_ns < GROWTH_MAX_NS)
        from_ns = max64(from_ns, stepper->previous.deadline.ns);
    return (struct real_time){now.real.ns + timeline_real_span(deadline.ns - from_ns, now.speed)};
}

void stepper_wait_fell_short(struct stepper *stepper, struct timeline *timeline,
                             struct shortfall wait, real_clock clock)
{
    /* A loop of waits and reads needs the time, whatever its deadlines. */
    if (is_repeat(stepper, wait.deadline) || (stepper->shortfalls == 2 && stepper->read_since_wait))
        allow(timeline, wait.deadline.ns, wait.deadline.ns, clock);
    stepper->shortfalls = (int)min64(stepper->shortfalls + 1, 2);
    stepper->read_since_wait = false;
    if (wait.span_ns > stepper->longest.span_ns)
        stepper->longest = wait;
}
