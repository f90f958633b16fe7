#include "time/stepper.h"

#include <stdlib.h>

#include "time/even.h"

/* When no frame has come for this long, the game is loading or gone, and the clock may run on. */
#define ABSENCE_NS NS_PER_S
/* After this long it runs on even for a wait that is not due yet. */
#define LONG_ABSENCE_NS (10 * NS_PER_S)
/* A thread that gets the same time this often in a row is waiting for the clock. */
#define SAME_READS 3
/* The frames may themselves be waiting for a timer or a worker. So each frame that came only after
 * the clock was forced on halves these timeouts three times, and any other frame doubles them
 * again. */
#define HALVINGS_STEP 3
#define HALVINGS_MAX 12
/* A profiler's reads look like a spin, but end by themselves. So the driver's first spin has to go
 * on for this long before it moves the clock. Under `even-dt`, real time may end it sooner. */
#define SPIN_PROOF_NS (20 * NS_PER_MS)
/* A spin moves the clock a little at a time, because a game may have a profiler too. The first
 * steps are smaller, since a limiter often lacks only what its own rounding has lost. */
#define SPIN_STEP_NS NS_PER_MS
#define SPIN_STEP_MIN_NS NS_PER_US
#define ROUNDING_NS (100 * NS_PER_US)
/* A spin on a thread other than the driver counts when no frame has come for this long. */
#define SPIN_ABSENCE_NS (100 * NS_PER_MS)
/* A read that a frame has skipped is not counted on for this many frames. */
#define DOUBT_FRAMES 256
#define SAME_DEADLINE_NS NS_PER_MS
/* A wait that grows by so much from frame to frame belongs to a limiter with a running deadline. */
#define GROWTH_MIN_NS (10 * NS_PER_US)
#define GROWTH_MAX_NS (125 * NS_PER_MS)

static const struct spin_rule spin_rule = {
    .gap_ns = 100 * NS_PER_US, .reads = 200, .busy_ns = NS_PER_MS};

static void allow(struct timeline *timeline, int64_t floor_ns, int64_t ceiling_ns, real_clock clock)
{
    int64_t ticket = timeline_lock(timeline, clock);
    if (!ticket)
        return;
    timeline_allow(timeline, (struct game_time){floor_ns}, (struct game_time){ceiling_ns}, clock);
    timeline_unlock(timeline, ticket);
}

/* Returns when the next frame starts under `dt`. If a limiter has forced the clock on before the
 * game read it, the step counts from that read. Otherwise it would be spent already, and the
 * limiter would have to force the clock again in every frame. An amount between a rounding error
 * and half a step may be a profiler's doing, and is taken out of the next step. */
static struct game_time next_start(const struct stepper *stepper, const struct timeline *timeline,
                                   int64_t step_ns)
{
    int64_t from_ns = timeline->steps.frame_start_ns;
    int64_t forced_ns = stepper->dt_read.ns - from_ns;
    if (forced_ns >= step_ns / 2 || (forced_ns > 0 && forced_ns < ROUNDING_NS))
        from_ns = stepper->dt_read.ns;
    return (struct game_time){from_ns ? from_ns + step_ns : 0};
}

static void advance(const struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                    int64_t max_dt_ns, real_clock clock)
{
    timeline_ensure_ceiling(timeline, clock);
    struct game_time start = {0};
    if (dt_ns)
        start = next_start(stepper, timeline, stepper_step_ns(dt_ns, max_dt_ns));
    start = timeline_allow(timeline, start, start, clock);
    if (!dt_ns) {
        /* A game's dt runs from one frame's clock read to the next one's, not between presents. */
        int64_t from_ns = stepper->first_read.ns ? stepper->first_read.ns : start.ns;
        timeline_allow(timeline, start, (struct game_time){from_ns + max_dt_ns}, clock);
    }
    timeline->steps.frame_start_ns = start.ns;
    int change = atomic_exchange(&timeline->steps.was_forced, 0) ? HALVINGS_STEP : -1;
    timeline->steps.timeout_halvings =
        (int32_t)clamp64((int64_t)timeline->steps.timeout_halvings + change, 0, HALVINGS_MAX);
}

bool stepper_frame(struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                   int64_t max_dt_ns, real_clock clock)
{
    timeline->steps.expected_until_ns = clock().ns;
    int64_t ticket = timeline_lock(timeline, clock);
    if (!ticket)
        return false;
    advance(stepper, timeline, dt_ns, max_dt_ns, clock);
    timeline_unlock(timeline, ticket);

    bool grew = stepper->longest.span_ns > stepper->previous.span_ns + GROWTH_MIN_NS;
    bool skipped = stepper->previous_usual_read.ns && !stepper->usual_read.ns;
    *stepper = (struct stepper){
        .frame = ++timeline->steps.frames,
        .start = {timeline->steps.frame_start_ns},
        .max_dt_ns = dt_ns ? 0 : max_dt_ns,
        .previous_usual_read = stepper->usual_read,
        .doubt_frames = skipped ? DOUBT_FRAMES : (int)max64(stepper->doubt_frames - 1, 0),
        .previous = stepper->longest,
        .spun_ns = stepper->spun_ns >= SPIN_PROOF_NS ? SPIN_PROOF_NS : 0,
        .rechecked_before = stepper->rechecked,
        .growths = grew ? (int)min64(stepper->growths + 1, 2) : 0,
    };
    return true;
}

bool stepper_stop(struct timeline *timeline, struct game_time dt_read, real_clock clock)
{
    int64_t ticket = timeline_lock(timeline, clock);
    if (!ticket)
        return false;
    timeline_stop(timeline, clock);
    timeline->steps.frame_start_ns =
        dt_read.ns ? dt_read.ns : timeline_read(timeline, clock).game.ns;
    timeline_unlock(timeline, ticket);
    return true;
}

bool stepper_release(struct stepper *stepper, struct timeline *timeline, real_clock clock)
{
    int64_t ticket = timeline_lock(timeline, clock);
    if (!ticket)
        return false;
    timeline_allow(timeline, (struct game_time){0}, (struct game_time){NO_CEILING}, clock);
    timeline->steps.frame_start_ns = 0;
    timeline->steps.frames++;
    timeline_unlock(timeline, ticket);
    *stepper = (struct stepper){0};
    return true;
}

void stepper_pass(struct timeline *timeline, struct game_time time, real_clock clock)
{
    allow(timeline, time.ns, time.ns, clock);
}

static bool frames_are_absent(const struct timeline *timeline, struct real_time now, int64_t for_ns)
{
    int64_t halvings = clamp64(timeline->steps.timeout_halvings, 0, HALVINGS_MAX);
    return now.ns - timeline->steps.expected_until_ns > for_ns >> halvings;
}

/* A limiter that the next step will satisfy is not to be taken past that step. */
static struct game_time within_step(const struct stepper *stepper, struct game_time now,
                                    int64_t to_ns)
{
    int64_t next_ns = stepper->start.ns + stepper->advance_ns;
    return (struct game_time){now.ns < next_ns ? min64(to_ns, next_ns) : to_ns};
}

static void force_for_spin(struct stepper *stepper, struct timeline *timeline, struct moment now,
                           real_clock clock)
{
    int64_t most_ns = (int64_t)(SPIN_STEP_NS * now.speed);
    if (stepper_drives(stepper, timeline) &&
        now.game.ns < stepper->start.ns + stepper->advance_ns) {
        stepper_pass(timeline, within_step(stepper, now.game, now.game.ns + most_ns), clock);
        return;
    }
    stepper->spin_step_ns = clamp64(2 * stepper->spin_step_ns, SPIN_STEP_MIN_NS, most_ns);
    allow(timeline, 0, now.game.ns + stepper->spin_step_ns, clock);
}

/* Only reads that began when the clock stood at its ceiling count as a spin. */
static bool is_spinning(struct spin *spin, struct moment now)
{
    if (spin->reads == 0 && now.withheld_ns == 0)
        spin_reset(spin);
    return spin_note_read(spin, &spin_rule, now.real) && now.withheld_ns > 0;
}

void stepper_clock_read(struct stepper *stepper, struct timeline *timeline, struct moment now,
                        real_clock clock)
{
    bool drives = stepper_drives(stepper, timeline);
    bool spins = is_spinning(&stepper->spin, now);
    bool same = now.withheld_ns > 0 && now.game.ns == stepper->last_read.ns;
    stepper->same_reads = same ? (int)min64(stepper->same_reads + 1, SAME_READS) : 0;
    stepper->spun_ns += spins ? stepper->spin.last_gap_ns : 0;

    if (stepper->same_reads == SAME_READS &&
        now.real.ns - timeline->steps.expected_until_ns > ABSENCE_NS) {
        allow(timeline, 0, NO_CEILING, clock);
    } else if (spins && same &&
               (drives ? stepper->spun_ns >= SPIN_PROOF_NS || even_is_on(timeline)
                       : frames_are_absent(timeline, now.real, SPIN_ABSENCE_NS))) {
        timeline->steps.was_forced |= !drives;
        force_for_spin(stepper, timeline, now, clock);
    } else if (drives && stepper->max_dt_ns && !stepper->first_read.ns) {
        /* This read may be a limiter's, with a hitch still to come before the one for dt. */
        int64_t from_ns = stepper->previous_usual_read.ns;
        from_ns = from_ns && !stepper->doubt_frames ? from_ns : timeline->steps.frame_start_ns;
        allow(timeline, 0, from_ns + stepper->max_dt_ns, clock);
    }
    if (drives && !stepper->first_read.ns)
        stepper->first_read = now.game;

    stepper->last_read = now.game;
    stepper->read_since_wait = true;
}

void stepper_note_usual_read(struct stepper *stepper, struct timeline *timeline, real_clock clock)
{
    if (!stepper->max_dt_ns || stepper->usual_read.ns || !stepper_drives(stepper, timeline))
        return;
    stepper->usual_read = stepper->last_read;
    allow(timeline, 0, timeline->steps.frame_start_ns + stepper->max_dt_ns, clock);
}

void stepper_still_waiting(struct timeline *timeline, struct moment now, struct game_time deadline,
                           struct real_time due, real_clock clock)
{
    int64_t absent_ns = now.real.ns - timeline->steps.expected_until_ns;
    bool is_overdue = now.real.ns >= due.ns && frames_are_absent(timeline, now.real, ABSENCE_NS);
    if (now.withheld_ns == 0 || (!is_overdue && absent_ns < LONG_ABSENCE_NS))
        return;
    timeline->steps.was_forced = 1;
    if (absent_ns > ABSENCE_NS)
        allow(timeline, 0, NO_CEILING, clock);
    else
        allow(timeline, deadline.ns, deadline.ns, clock);
}

/* Whether the game read the clock after a wait fell short, and now waits for the same deadline. */
static bool is_repeat(const struct stepper *stepper, struct game_time deadline)
{
    return stepper->shortfalls > 0 && stepper->read_since_wait &&
           llabs(deadline.ns - stepper->longest.deadline.ns) <= SAME_DEADLINE_NS;
}

struct real_time stepper_wait_end(const struct stepper *stepper, struct moment now,
                                  struct game_time deadline)
{
    int64_t from_ns = now.game.ns;
    bool is_limiter = stepper->rechecked_before || deadline.ns - from_ns >= stepper->advance_ns / 2;
    if (stepper->advance_ns && is_limiter &&
        deadline.ns <= stepper->start.ns + stepper->advance_ns + SAME_DEADLINE_NS)
        return now.real;
    /* If a limiter with a running deadline is slower than the clock's step, it asks for a longer
     * wait in every frame. Only the part that is new is waited for. */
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
    /* A loop that waits and reads the clock in turn would never end unless the clock moved. */
    if (is_repeat(stepper, wait.deadline) ||
        (stepper->shortfalls == 2 && stepper->read_since_wait)) {
        stepper_pass(timeline, within_step(stepper, stepper->last_read, wait.deadline.ns), clock);
        stepper->rechecked = true;
    }
    stepper->shortfalls = (int)min64(stepper->shortfalls + 1, 2);
    stepper->read_since_wait = false;
    if (wait.span_ns > stepper->longest.span_ns)
        stepper->longest = wait;
}
