#include "shim/control/pause_point.h"

#include <linux/futex.h>
#include <stdlib.h>
#include <sys/syscall.h>

#include "ipc/page_steering.h"
#include "shim/control/quit_signals.h"
#include "shim/control/readings.h"
#include "shim/host/delay.h"
#include "shim/host/hook.h"
#include "shim/host/next.h"
#include "shim/time/game_clock.h"
#include "shim/time/mode_stepped.h"
#include "shim/time/simulation.h"
#include "shim/time/timer_table.h"

/* A paused thread looks for signals and new options this often. */
#define LOOK_NS (50 * NS_PER_MS)
/* What the leader claims lasts this long. If it dies, another thread leads or the clock goes on. */
#define LEASE_NS NS_PER_S
/* A step moves the clock by the median dt of the latest frames. If there have been too few, it
 * takes the cap's period, or else the usual one. */
#define RECENT_DTS 15
#define DTS_MIN 3
#define USUAL_STEP_NS (NS_PER_S / 60)
/* A presenter that is apart has shown its last frame when it has been silent for two frames, and
 * for at least this long. */
#define DRAINED_NS (40 * NS_PER_MS)

static _Atomic int64_t recent_dts[RECENT_DTS];
static _Atomic unsigned dt_count;

static THREAD_LOCAL struct {
    bool is_paused;
    bool is_waiting; /* It stays set if the game's signal handler jumps out of the wait. */
    bool watches_signals;
    int32_t id;
    uint32_t steps_seen;
    struct real_time stopped;
    double speed;  /* before the pause */
    int64_t dt_ns; /* the usual one before the pause */
} this_pause;

void pause_point_note_dt(int64_t dt_ns)
{
    unsigned count = atomic_load_explicit(&dt_count, memory_order_relaxed);
    atomic_store_explicit(&recent_dts[count % RECENT_DTS], dt_ns, memory_order_relaxed);
    atomic_store_explicit(&dt_count, count + 1, memory_order_relaxed);
}

static int64_t usual_dt_ns(void)
{
    struct samples dts = {0};
    for (int64_t i = 0; i < min64(dt_count, RECENT_DTS); i++)
        samples_add(&dts, recent_dts[i]);
    return dts.count >= DTS_MIN ? max64(dts.by_size[dts.count / 2], NS_PER_US) : 0;
}

static void stop_clock(struct game_time dt_read)
{
    mode_stepped_pause(dt_read);
    this_pause.stopped = clock_now();
    timer_table_start_thread_if_needed();
}

static void leave(struct pause *pause)
{
    if (atomic_compare_exchange_strong(&pause->leader, &(int32_t){this_pause.id}, 0))
        pause->confirmed_until_ns = 0;
    if (this_pause.watches_signals)
        quit_signals_unwatch();
    this_pause.is_paused = this_pause.is_waiting = this_pause.watches_signals = false;
    mode_stepped_prepares = false;
}

/* A pid could belong to a zombie or to another namespace, so a game is known to be alive by its
 * renewing its lease. */
void pause_point_end_orphaned(void)
{
    struct pause *pause = page_pause(session_page());
    int64_t lease_ns = pause->leader_until_ns;
    int64_t give_up_ns = clock_now().ns + LEASE_NS + 2 * LOOK_NS;
    while (pause_is_on(pause) && pause->leader_until_ns == lease_ns) {
        if (delay_for(LOOK_NS).ns < give_up_ns)
            continue;
        pause_end(pause);
        pause->confirmed_until_ns = 0;
        mode_stepped_resume(&(struct frame_timing){0});
    }
}

bool pause_point_enter(struct game_time dt_read)
{
    struct pause *pause = page_pause(session_page());
    if (!pause_is_on(pause)) {
        if (this_pause.is_waiting)
            mode_stepped_resume(&(struct frame_timing){0});
        if (this_pause.is_paused)
            leave(pause);
        return false;
    }
    if (!this_pause.is_paused) {
        this_pause.is_paused = true;
        this_pause.watches_signals = quit_signals_watch();
        this_pause.id = (int32_t)next.syscall(SYS_gettid);
        this_pause.steps_seen = pause->steps_taken;
        this_pause.dt_ns = usual_dt_ns();
        this_pause.speed = game_clock_now().speed;
        /* One more frame shows where the game reads the clock. It also lets a game act on a request
         * to quit that came during a long frame. */
        mode_stepped_prepare();
        return false;
    }
    stop_clock(dt_read);
    return true;
}

/* Takes or renews the lead. Returns false if another thread has it. */
static bool try_to_lead(struct pause *pause, struct real_time now)
{
    int32_t leader = pause->leader;
    if (leader != this_pause.id &&
        ((leader && now.ns < pause->leader_until_ns) ||
         !atomic_compare_exchange_strong(&pause->leader, &leader, this_pause.id)))
        return false;
    pause->leader_until_ns = now.ns + LEASE_NS;
    return true;
}

static void sleep_on(_Atomic uint32_t *word, uint32_t value)
{
    next.syscall(SYS_futex, word, FUTEX_WAIT, value, &(struct timespec){0, LOOK_NS});
}

enum release {
    RELEASE_NONE,
    RELEASE_RESUME,
    RELEASE_STEP,
    RELEASE_FOLLOW, /* The leader has taken a step. */
};

static bool shows_last_frame(struct real_time now)
{
    int64_t silence_ns = now.ns - max64(this_pause.stopped.ns, simulation_last_present().ns);
    int64_t frame_ns = timeline_real_span(this_pause.dt_ns, this_pause.speed);
    return simulation_is_presenter() || silence_ns > max64(2 * frame_ns, DRAINED_NS);
}

static enum release wait_as_leader(struct pause *pause, struct real_time now)
{
    struct timeline *timeline = session_timeline();
    pause_end_if_expired(pause, now);
    if (!pause_is_holding(pause)) {
        pause->confirmed_until_ns = 0;
        timeline->steps.expected_until_ns = now.ns;
        if (pause_take_step(pause))
            return RELEASE_STEP;
        return pause_is_on(pause) ? RELEASE_NONE : RELEASE_RESUME;
    }
    timeline->steps.expected_until_ns = now.ns + LEASE_NS;
    if (shows_last_frame(now))
        pause->confirmed_until_ns = now.ns + LEASE_NS;
    /* If the whole process was stopped for a while, stepper_still_waiting has let the
     * clock run. */
    if (timeline->ceiling_ns == NO_CEILING)
        stop_clock((struct game_time){0});
    readings_claim_if_orphaned();
    sleep_on(&pause->state, PAUSE_HOLDING);
    return RELEASE_NONE;
}

/* Returns at once if the thread may go on, and otherwise after a while. */
static enum release wait_once(struct pause *pause)
{
    struct real_time now = clock_now();
    if (try_to_lead(pause, now))
        return wait_as_leader(pause, now);
    if (!pause_is_on(pause))
        return RELEASE_RESUME;
    if (this_pause.steps_seen != pause->steps_taken) {
        this_pause.steps_seen++;
        return RELEASE_FOLLOW;
    }
    sleep_on(&pause->steps_taken, this_pause.steps_seen);
    return RELEASE_NONE;
}

/* A game that was at its cap was getting the cap's period, but for noise. */
static int64_t step_ns(const struct options *options)
{
    /* Whoever steps from a terminal has the game in the background, where it was not being played.
     */
    struct circumstances circumstances = page_circumstances(session_page(), clock_now());
    struct ratio cap = options_cap(options, circumstances);
    circumstances.in_background = false;
    struct ratio focused = options_cap(options, circumstances);
    double period_ns = cap.num ? NS_PER_S / ratio_value(cap) * this_pause.speed : 0;
    if (this_pause.dt_ns && 10 * llabs(this_pause.dt_ns - (int64_t)period_ns) > (int64_t)period_ns)
        return this_pause.dt_ns;
    period_ns = focused.num ? NS_PER_S / ratio_value(focused) : (double)USUAL_STEP_NS;
    return (int64_t)(period_ns * this_pause.speed + 0.5);
}

bool pause_point_wait(struct live_options *live, struct game_time *frame_start)
{
    struct pause *pause = page_pause(session_page());
    bool waited = false;
    enum release release;
    this_pause.is_waiting = true;
    for (; (release = wait_once(pause)) == RELEASE_NONE; waited = true) {
        if (this_pause.watches_signals)
            quit_signals_poll();
        steering_follow(live);
    }
    this_pause.is_waiting = false;
    if (release == RELEASE_FOLLOW)
        return waited;

    steering_follow(live);
    const struct options *options = &live->options;
    struct frame_timing timing = {.dt_ns = options->dt_ns, .max_dt_ns = options->max_dt_ns};
    *frame_start = (struct game_time){session_timeline()->steps.frame_start_ns};
    /* The frame after the pause gets a step too, since the clock has stood still since the last. */
    if (!timing.dt_ns)
        mode_stepped_resume(
            &(struct frame_timing){.dt_ns = step_ns(options), .max_dt_ns = options->max_dt_ns});
    if (timing.dt_ns || release == RELEASE_RESUME) {
        *frame_start = game_clock_now().game;
        mode_stepped_resume(&timing);
    }
    /* Under `dt`, the log has already given this step to the frame before the pause. */
    if (options->dt_ns)
        *frame_start = mode_stepped_frame_start(*frame_start);

    this_pause.steps_seen = release == RELEASE_STEP ? ++pause->steps_taken : pause->steps_taken;
    next.syscall(SYS_futex, &pause->steps_taken, FUTEX_WAKE, INT32_MAX);
    if (release == RELEASE_RESUME)
        leave(pause);
    return waited;
}
