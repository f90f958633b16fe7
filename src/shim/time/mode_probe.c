#include "shim/time/mode_probe.h"

#include <errno.h>
#include <sys/syscall.h>

#include "ipc/film.h"
#include "ipc/page_probe.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/host/scheduler.h"
#include "shim/time/game_clock.h"
#include "shim/time/mode_uncapped.h"
#include "shim/time/simulation.h"
#include "time/bend.h"

#define NAP_NS (20 * NS_PER_US)
/* A limiter that sleeps once a frame never owes this much. */
#define DEBT_NS (250 * NS_PER_MS)

static THREAD_LOCAL struct probe_clock_thread thread;
static THREAD_LOCAL struct probe_clock_user user;
static THREAD_LOCAL bool has_read;
static THREAD_LOCAL bool has_woken;
/* A study's leads have let this thread's frame run this far ahead of the clock. */
static THREAD_LOCAL struct game_time catch_up_to;

static struct lockstep lockstep;
/* Until the first present, these note who has read the clock. */
static _Atomic bool main_has_read;
static _Atomic int32_t last_reader;

static void nap(void)
{
    int saved_errno = errno;
    delay_for(NAP_NS);
    errno = saved_errno;
}

/* A thread that watches others does nothing else. */
static struct thread_state look_at(int32_t id)
{
    return id == user.id ? (struct thread_state){0} : scheduler_look(id);
}

static bool is_no_helper(int32_t id)
{
    return id == user.id || sleepers_is_asleep(&user.clock->sleepers, id);
}

static int32_t find_helper(int32_t id)
{
    return scheduler_find_helper(id, is_no_helper);
}

static const struct observer observer = {look_at, find_helper, scheduler_is_napping};

static bool is_main(void)
{
    return user.id == user.first;
}

static bool is_apart(void)
{
    return user.clock->presenter && user.clock->presenter != user.id;
}

static void before_moving(void)
{
    if (is_apart())
        lockstep_before_moving(&lockstep, &user);
}

static const struct probe_clock_user *this_user(void)
{
    if (user.id == 0) {
        int32_t id = (int32_t)next.syscall(SYS_gettid);
        user = (struct probe_clock_user){
            .clock = page_probe_clock(session_page()),
            .timeline = session_timeline(),
            .thread = &thread,
            .id = id,
            .first = getpid(),
            .now = clock_now,
            .nap = nap,
            .observer = &observer,
            .before_moving = before_moving,
        };
    }
    return &user;
}

/* A thread may hold a lock while it wakes the presenter, so it yields only at its next act. */
static void yield_after_wake(void)
{
    if (has_woken && mode_probe_is_driven_here() && is_apart())
        lockstep_yield(&lockstep, &user);
    has_woken = false;
}

static void note_reader(void)
{
    has_read = true;
    if (is_main())
        main_has_read = true;
    else
        last_reader = user.id;
}

static int64_t read_clock(const struct clock_read *read)
{
    struct thread_record *record = thread_record();
    if (this_user()->clock->presenter == 0)
        note_reader();
    yield_after_wake();
    struct nudge nudge = probe_lift_read(&record->probe_lift, &record->limiter.nudger, read);
    /* If the probe has to stop the clock within this frame, that is not to be a step back. */
    if (record->probe_lift.is_studying)
        user.clock->owed_ns = max64(user.clock->owed_ns, read->now.game.ns + nudge.lead_ns);
    if (nudge.nap_ns)
        probe_clock_pass(&user, nudge.nap_ns);
    else
        probe_clock_read(&user, read->now, read->site);
    return nudge.lead_ns;
}

static void wait_begin(struct timed_wait *wait)
{
    struct thread_record *record = thread_record();
    int64_t span_ns = wait->deadline.ns - wait->now.game.ns;
    yield_after_wake();
    if (this_user()->clock->presenter == 0 && is_main() && record->voter.has_spawned &&
        wait->kind == WAIT_SLEEP && span_ns >= HOLD_MIN_NS)
        lockstep_await_first(&lockstep, &user);
    if (mode_probe_is_driven_here() && span_ns >= HOLD_MIN_NS)
        lockstep_note_limiter(&lockstep, &record->voter);
    if (probe_lift_skips(&record->probe_lift, &record->limiter.nudger, span_ns))
        wait->plan = PLAN_SKIP;
    else
        wait->due = probe_clock_wait_begin(this_user(), wait->kind, wait->now, wait->deadline);
}

static int64_t wait_try_ns(const struct timed_wait *wait)
{
    if (wait->plan != PLAN_WAIT)
        return 0;
    return probe_clock_wait_span(this_user(), wait->now, wait->deadline, wait->due);
}

static bool wait_is_over(struct timed_wait *wait)
{
    if (wait->plan != PLAN_WAIT) {
        probe_clock_note_skip(this_user(), wait->kind, wait->deadline);
        return true;
    }
    bool is_over = probe_clock_wait_expire(this_user(), wait->kind, wait->deadline, wait->due);
    wait->now = game_clock_now();
    return is_over;
}

const struct clock_mode mode_probe = {
    .is_virtual = true,
    .read = read_clock,
    .wait_begin = wait_begin,
    .wait_try_ns = wait_try_ns,
    .wait_is_over = wait_is_over,
};

bool mode_probe_is_on(void)
{
    return page_probe_clock(session_page())->on && session_shares_time();
}

/* Returns how far the deadline of this thread's limiter has run. */
static int64_t deadline_ns(void)
{
    const struct nudger *nudger = &thread_record()->limiter.nudger;
    return nudger_is_ahead(nudger) ? nudger->anchor.ns : 0;
}

bool mode_probe_start(bool *in_debt)
{
    struct timeline *timeline = session_timeline();
    struct probe_clock *clock = this_user()->clock;
    struct thread_record *record = thread_record();
    bend_timeline(timeline);
    int64_t ticket = timeline_lock(timeline, clock_now);
    if (!ticket)
        return false;
    int64_t catch_up_ns = limiter_suspend(&record->limiter, game_clock_now());
    int64_t owed_ns = max64(mode_uncapped_debt()->ns, deadline_ns());
    record->voter.is_hurried = false;
    *in_debt = owed_ns - game_clock_now().game.ns > DEBT_NS;
    clock->driver = user.id;
    clock->skips = *in_debt;
    probe_clock_start(clock, timeline, clock_now);
    if (*in_debt)
        clock->owed_ns = owed_ns;
    timeline_unlock(timeline, ticket);
    probe_clock_step(&user, catch_up_ns);
    lockstep_restart(&lockstep);
    return true;
}

bool mode_probe_stop(bool in_debt)
{
    struct timeline *timeline = session_timeline();
    struct probe_clock *clock = page_probe_clock(session_page());
    int64_t ticket = timeline_lock(timeline, clock_now);
    if (!ticket)
        return false;
    if (in_debt)
        mode_uncapped_debt()->ns = atomic_exchange(&clock->owed_ns, 0);
    probe_clock_stop(clock, timeline, clock_now);
    timeline_unlock(timeline, ticket);
    return true;
}

void mode_probe_note_spawn(void)
{
    if (mode_probe_is_on())
        probe_clock_note_spawn(this_user());
}

void mode_probe_note_presenter(void)
{
    this_user()->clock->presenter = user.id;
}

bool mode_probe_is_driven_here(void)
{
    return this_user()->clock->driver == user.id;
}

int32_t mode_probe_guess_driver(void)
{
    if (this_user()->id != user.first && main_has_read)
        return getpid();
    return has_read ? 0 : last_reader;
}

/* No real time passes in a limiter here, so the presenter's use of the processor says nothing. It
 * is the probe's steps that hold it back, unless it has to wait for another thread's time. */
void mode_probe_count_present(void)
{
    bool waits_for_other = !mode_probe_is_driven_here() || user.clock->blocked > 0;
    mode_probe_handover();
    simulation_presented(clock_now(), 0);
    simulation_election.presenter_load = waits_for_other ? PRESENTER_IDLE : PRESENTER_HELD;
}

void mode_probe_handover(void)
{
    has_woken = true;
    probe_lift_handover(&thread_record()->probe_lift);
}

static struct probe_clock_frame end_frame(void)
{
    struct probe_clock_frame frame = probe_clock_end_frame(&user);
    int64_t waited_ns = frame.drawn.ns - frame.start.ns;
    frame.drawn.ns += probe_lift_end_frame(&thread_record()->probe_lift, waited_ns);
    catch_up_to = frame.drawn;
    return frame;
}

struct probe_clock_frame mode_probe_present(void)
{
    probe_clock_present(this_user(), user.id);
    mode_probe_handover();
    return end_frame();
}

void mode_probe_present_for(int32_t driver)
{
    lockstep_present_begins(&lockstep, game_clock_now().game);
    probe_clock_present(this_user(), driver);
}

void mode_probe_presented(void)
{
    probe_clock_presented(this_user());
    lockstep_present_ends(&lockstep);
}

enum lockstep_frame mode_probe_await_present(void)
{
    enum lockstep_frame frame = lockstep_end_frame(&lockstep, this_user());
    struct thread_record *record = thread_record();
    uint32_t beat = lockstep.beat;
    lockstep_check_beat(&lockstep, &record->voter, simulation_election.presents);
    if (lockstep.beat != beat)
        probe_lift_change_beat(&record->probe_lift);
    return frame;
}

/* The limiter may come after the present, but a shot's waits are counted as if they led up to it.
 */
struct probe_clock_frame mode_probe_end_frame(void)
{
    struct probe_clock_frame frame = end_frame();
    int64_t since_present_ns = frame.drawn.ns - lockstep.shown_ns;
    frame.start.ns -= since_present_ns;
    frame.drawn.ns -= since_present_ns;
    return frame;
}

enum verdict_on_loop mode_probe_step(int64_t step_ns)
{
    const struct probe_lift *lift = &thread_record()->probe_lift;
    struct probe_clock *clock = this_user()->clock;
    int64_t start_ns = clock->frame_ns;
    struct game_time now = probe_clock_step(&user, max64(step_ns, catch_up_to.ns - start_ns));
    struct game_time owed =
        probe_lift_stepped(lift, &thread_record()->limiter.nudger, now.ns - start_ns, now);
    clock->owed_ns = max64(clock->owed_ns, owed.ns);
    return lift->plan == LIFT_STUDY ? lift->verdict : LOOP_UNDECIDED;
}

void mode_probe_begin_frame(enum lift_plan plan)
{
    struct thread_record *record = thread_record();
    const struct nudger *nudger = &record->limiter.nudger;
    probe_lift_begin_frame(&record->probe_lift, &record->limiter, plan, game_clock_now().game);
    /* However the probe ends, that mode goes on telling the limiter the time that it remembers. */
    mode_uncapped_is_on |= nudger->lifts && nudger->loop.anchor != ANCHOR_FRESH;
}

void mode_probe_after_fork(void)
{
    user.id = 0;
    thread.on_driver = (struct watch){0};
    main_has_read = false;
    last_reader = 0;
}
