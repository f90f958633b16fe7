#include "shim/time/mode_stepped.h"

#include "shim/host/delay.h"
#include "shim/host/hook.h"
#include "shim/time/game_clock.h"
#include "shim/time/mode_scaled.h"
#include "shim/time/simulation.h"
#include "shim/time/thread_record.h"
#include "time/bend.h"
#include "time/call_site.h"
#include "time/stepper.h"

#define RETRY_NS NS_PER_MS

THREAD_LOCAL bool mode_stepped_prepares;
static THREAD_LOCAL struct stepper stepper;

/* The clock reads of one frame. Only the first few are counted, since a spin makes any number. */
#define READS_COUNTED 8
struct frame_reads {
    int count;
    struct call_site last_site;
};

static THREAD_LOCAL struct frame_reads since_step;
static THREAD_LOCAL struct frame_reads before_step;

static int64_t read_clock(const struct clock_read *read)
{
    since_step.count += since_step.count < READS_COUNTED;
    since_step.last_site = read->site;
    struct moment now = read->now;
    if (even_follow(session_timeline(), now, clock_now))
        now = game_clock_now();
    stepper_clock_read(&stepper, session_timeline(), now, clock_now);
    if (call_site_key(read->site) == thread_record()->dt_read.usual_site)
        stepper_note_usual_read(&stepper, session_timeline(), clock_now);
    return now.game.ns - read->now.game.ns;
}

/* The driver may be waiting for room in the presenter's queue, so the presenter cannot wait for the
 * clock either. A clock that keeps up with real time need hold no thread back. */
static void wait_begin(struct timed_wait *wait)
{
    bool drives = stepper_drives(&stepper, session_timeline());

    wait->ends_at_due = drives || even_is_on(session_timeline()) ||
                        (simulation_is_apart() && simulation_is_presenter());
    if (drives)
        wait->due = stepper_wait_end(&stepper, wait->now, wait->deadline);
}

static int64_t wait_try_ns(const struct timed_wait *wait)
{
    int64_t try_ns = mode_scaled.wait_try_ns(wait);
    /* A clock at its ceiling may not move for a while, however little of the wait is left. */
    if (try_ns > 0 && wait->now.withheld_ns > 0)
        try_ns = max64(try_ns, NS_PER_MS);
    return wait->ends_at_due ? min64(try_ns, max64(wait->due.ns - wait->now.real.ns, 1)) : try_ns;
}

static bool wait_is_over(struct timed_wait *wait)
{
    if (even_follow(session_timeline(), wait->now, clock_now))
        wait->now = game_clock_now();
    if (mode_scaled.wait_is_over(wait))
        return true;
    if (wait->ends_at_due)
        return wait->now.real.ns >= wait->due.ns;
    stepper_still_waiting(session_timeline(), wait->now, wait->deadline, wait->due, clock_now);
    wait->now = game_clock_now();
    return mode_scaled.wait_is_over(wait);
}

static void wait_end(const struct timed_wait *wait)
{
    struct shortfall shortfall = {wait->deadline, wait->deadline.ns - wait->start.game.ns};
    if (wait->ends_at_due && stepper_drives(&stepper, session_timeline()) &&
        game_clock_now().game.ns < wait->deadline.ns)
        stepper_wait_fell_short(&stepper, session_timeline(), shortfall, clock_now);
}

/* Returns the step that the frame is to make, or 0 if only `max-dt` limits it. */
static int64_t choose_step(const struct frame_timing *timing)
{
    struct timeline *timeline = session_timeline();
    if (timing->even.ns == 0) {
        even_stop(timeline);
        return timing->dt_ns;
    }
    struct even_step step = even_next_step(timeline, timing->even, timing->max_dt_ns, clock_now);
    if (step.delay_ns)
        delay_for(step.delay_ns);
    return step.dt_ns;
}

static void step(const struct frame_timing *timing)
{
    bend_timeline(session_timeline());
    mode_stepped_prepares = false;
    before_step = since_step;
    since_step.count = 0;
    stepper.dt_read = timing->dt_read;
    int64_t dt_ns = choose_step(timing);
    while (!stepper_frame(&stepper, session_timeline(), dt_ns, timing->max_dt_ns, clock_now))
        delay_for(RETRY_NS);
    if (simulation_is_apart())
        stepper.advance_ns = stepper_step_ns(timing->dt_ns, timing->max_dt_ns);
}

static bool release(void)
{
    even_stop(session_timeline());
    return stepper_release(&stepper, session_timeline(), clock_now);
}

static void frame_end(const struct frame_timing *timing)
{
    /* A beat may lie anywhere in a frame, so the first step has to know where the dt read lies. */
    if (timing->dt_ns && simulation_is_apart() && !mode_stepped_is_on())
        mode_stepped_prepare();
    else if (frame_timing_drives_clock(timing))
        step(timing);
    else if (stepper.frame)
        release();
}

const struct clock_mode mode_stepped = {
    .read = read_clock,
    .wait_begin = wait_begin,
    .wait_try_ns = wait_try_ns,
    .wait_is_over = wait_is_over,
    .wait_end = wait_end,
    .frame_end = frame_end,
};

void mode_stepped_prepare(void)
{
    bend_timeline(session_timeline());

    mode_stepped_prepares = true;
}

void mode_stepped_pause(struct game_time dt_read)
{
    mode_stepped_prepares = false;
    even_stop(session_timeline());
    while (!stepper_stop(session_timeline(), dt_read, clock_now))
        delay_for(RETRY_NS);
}

void mode_stepped_resume(const struct frame_timing *timing)
{
    if (timing->dt_ns || timing->max_dt_ns) {
        frame_end(timing);
        return;
    }
    while (!release())
        delay_for(RETRY_NS);
}

bool mode_stepped_loop_came_round(void)
{
    return stepper.first_read.ns && since_step.count >= before_step.count &&
           call_site_equals(since_step.last_site, before_step.last_site);
}

void mode_stepped_expect_frame(struct real_time by)
{
    if (stepper.frame || simulation_is_apart())
        session_timeline()->steps.expected_until_ns = by.ns;
}

struct game_time mode_stepped_frame_start(struct game_time now)
{
    int64_t start_ns = session_timeline()->steps.frame_start_ns;
    return stepper.frame && start_ns ? (struct game_time){start_ns} : now;
}
