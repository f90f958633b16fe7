#include "shim/control/pause.h"

#include <linux/futex.h>
#include <sys/syscall.h>

#include "shim/control/quit_watch.h"
#include "shim/control/readings.h"
#include "shim/control/steering.h"
#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/libc/clocks.h"
#include "shim/time/timer_table.h"

#define LOOK_NS (50 * NS_PER_MS)
#define LEASE_NS NS_PER_S
#define LONG_FRAME_NS (250 * NS_PER_MS)
#define UNCAPPED_STEP_NS (NS_PER_S / 60)

static THREAD_LOCAL struct {
    bool is_paused;
    bool watches_quit;
    int32_t id;
    uint32_t steps_seen;
} this_pause;

static void nap(void)
{
    struct real_time now = clock_now();
    delay_roughly((struct real_time){now.ns + NS_PER_MS}, now);
}

static void stop_clock(void)
{
    bend_timeline(session.timeline);
    timer_table_attend(false);
    while (!stepper_halt(session.timeline, clock_now))
        nap();
}

static void end_pause(void)
{
    int32_t id = this_pause.id;
    atomic_compare_exchange_strong(&session.page->pause.leader, &id, 0);
    if (this_pause.watches_quit)
        quit_watch_end();
    this_pause.is_paused = this_pause.watches_quit = false;
}

bool standstill_begin(int64_t work_ns)
{
    bool is_asked = session.page->pause.state != PAUSE_OFF;
    if (!is_asked && this_pause.is_paused)
        end_pause();
    if (is_asked && !this_pause.is_paused) {
        this_pause.is_paused = true;
        this_pause.watches_quit = quit_watch_begin();
        this_pause.id = (int32_t)next.syscall(SYS_gettid);
        this_pause.steps_seen = session.page->pause.steps_taken;
        /* A signal to quit may have come unwatched during it. One more frame acts on that. */
        if (work_ns > LONG_FRAME_NS)
            return false;
    }
    if (is_asked)
        stop_clock();
    return is_asked;
}

/* The lead is a lease, so that it passes on if its thread dies or stops drawing. */
static bool leads(struct real_time now)
{
    struct pause *readings = &session.page->pause;
    int32_t leader = readings->leader;
    if (leader != this_pause.id &&
        ((leader && now.ns < readings->leader_until_ns) ||
         !atomic_compare_exchange_strong(&readings->leader, &leader, this_pause.id)))
        return false;
    readings->leader_until_ns = now.ns + LEASE_NS;
    return true;
}

static void sleep_on(_Atomic uint32_t *word, uint32_t value)
{
    next.syscall(SYS_futex, word, FUTEX_WAIT, value, &(struct timespec){0, LOOK_NS});
}

/* Were this process to die here, the leases would run out and the launch's clock go on. */
static void stand_as_leader(struct real_time now)
{
    struct page *page = session.page;
    session.timeline->heard_ns = now.ns + LEASE_NS;
    page->pause.confirmed_until_ns = now.ns + LEASE_NS;
    /* The rules against hangs free the clock if the whole process was stopped for a while. */
    if (session.timeline->ceiling_ns == NO_CEILING)
        stop_clock();
    readings_claim_if_orphaned();
    sleep_on(&page->pause.state, PAUSE_HOLDING);
}

enum release {
    RELEASE_NONE,
    RELEASE_RESUME,
    RELEASE_STEP,
    RELEASE_FOLLOW, /* the leader has stepped */
};

/* Returns at once if the thread may go on, and otherwise after a while. */
static enum release stand(void)
{
    struct page *page = session.page;
    struct real_time now = clock_now();
    if (leads(now)) {
        if (page->pause.state == PAUSE_HOLDING) {
            stand_as_leader(now);
            return RELEASE_NONE;
        }
        page->pause.confirmed_until_ns = 0;
        session.timeline->heard_ns = now.ns;
        if (pause_take_step(&page->pause))
            return RELEASE_STEP;
    } else if (this_pause.steps_seen != page->pause.steps_taken && page->pause.state != PAUSE_OFF) {
        this_pause.steps_seen++;
        return RELEASE_FOLLOW;
    } else if (page->pause.state != PAUSE_OFF) {
        sleep_on(&page->pause.steps_taken, this_pause.steps_seen);
        return RELEASE_NONE;
    }
    return page->pause.state == PAUSE_OFF ? RELEASE_RESUME : RELEASE_NONE;
}

static int64_t step_ns(const struct options *options)
{
    /* Whoever steps from a terminal has the game in the background. */
    struct circumstances focused = page_circumstances(session.page, clock_now());
    focused.in_background = false;
    struct ratio cap = options_cap(options, focused);
    return cap.num ? NS_PER_S * cap.den / cap.num : UNCAPPED_STEP_NS;
}

static void move_clock(const struct options *options, enum release release)
{
    int64_t dt_ns = options->dt_ns || release != RELEASE_STEP ? options->dt_ns : step_ns(options);
    if (dt_ns || options->max_dt_ns) {
        stepper_frame(&this_thread.stepper, session.timeline, dt_ns, options->max_dt_ns, clock_now);
        return;
    }
    while (!stepper_release(&this_thread.stepper, session.timeline, clock_now))
        nap();
}

bool standstill_hold(struct surface *surface)
{
    _Atomic uint32_t *steps = &session.page->pause.steps_taken;
    bool stood = false;
    enum release release;
    for (; (release = stand()) == RELEASE_NONE; stood = true) {
        if (this_pause.watches_quit)
            quit_watch_look();
        steering_follow(surface);
    }
    if (release == RELEASE_FOLLOW)
        return stood;
    steering_follow(surface);
    surface->presented.game = clocks_now().game;
    move_clock(&surface->options, release);
    /* Under `dt` a row has the step that its own present makes. */
    if (surface->options.dt_ns)
        surface->presented.game.ns = session.timeline->frame_start_ns;
    this_pause.steps_seen = release == RELEASE_STEP ? ++*steps : *steps;
    next.syscall(SYS_futex, steps, FUTEX_WAKE, INT32_MAX);
    if (release == RELEASE_RESUME)
        end_pause();
    return stood;
}
