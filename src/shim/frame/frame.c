#include "shim/frame/frame.h"

#include <errno.h>
#include <pthread.h>

#include "shim/control/pause.h"
#include "shim/control/readings.h"
#include "shim/control/steering.h"
#include "shim/frame/cap.h"
#include "shim/frame/film_player.h"
#include "shim/frame/vsync.h"
#include "shim/host/delay.h"
#include "shim/libc/clocks.h"
#include "shim/log/log.h"
#include "shim/session/message.h"
#include "shim/time/mode_probe.h"
#include "shim/time/timer_table.h"

#define ROUND_MAX 8

/* A thread that draws several windows goes round them, until one comes up again and leads the
 * next round. A round, not a present, is its frame. */
struct round {
    const struct surface *lead;
    const struct surface *followers[ROUND_MAX];
    int others;      /* presents since the lead's */
    bool had_others; /* in the round before */
    int64_t work_ns;
    struct real_time hitch_due;
    struct real_time left; /* when the thread last left our hook */
};

static THREAD_LOCAL struct round this_round;

/* Holding the thread back for one window would make its others late, so they all wait last. */
static enum pace pace_here(const struct frame *frame)
{
    return this_round.others || this_round.had_others ? PACE_SMOOTH : frame->surface->options.pace;
}

static void join_round(const struct surface *surface)
{
    struct round *round = &this_round;
    bool is_new = round->lead && surface != round->lead && round->others < ROUND_MAX;
    for (int i = 0; i < round->others; i++)
        is_new &= surface != round->followers[i];
    if (is_new) {
        round->followers[round->others++] = surface;
        return;
    }
    round->had_others = round->others > 0;
    round->others = 0;
    round->lead = surface;
}

static void first_frame(void)
{
    session_share();
    steering_begin();
    pthread_atfork(NULL, NULL, surface_forget_all);
}

static void prepare_driver(struct frame *frame, bool flush)
{
    bool sets_vsync = vsync_matters(frame->surface);
    bool opens_log = log_claim();
    frame->finishes = frame->surface->options.finish;
    if (!flush && !opens_log && !frame->finishes && !sets_vsync)
        return;
    this_thread.in_driver++;
    frame->api->prepare(frame);
    if (opens_log) {
        struct log_system system = {0};
        frame->api->describe(frame, &system);
        log_start(&system, frame->entered);
    }
    if (sets_vsync)
        vsync_hold(frame);
    if (flush)
        frame->api->flush(frame, pace_here(frame) == PACE_AUTO);
    this_thread.in_driver--;
}

/* `load` and `hitch`, which count as the game's work. */
static void add_stalls(const struct frame *frame)
{
    const struct options *options = &frame->surface->options;
    struct real_time until = {frame->entered.ns + options->load_ns};
    /* The period may have been shortened since. */
    this_round.hitch_due.ns =
        min64(this_round.hitch_due.ns, frame->entered.ns + options->hitch.period_ns);
    if (options->hitch.length_ns && frame->entered.ns >= this_round.hitch_due.ns) {
        until.ns += this_round.hitch_due.ns ? options->hitch.length_ns : 0;
        this_round.hitch_due.ns += options->hitch.period_ns;
        if (this_round.hitch_due.ns <= until.ns)
            this_round.hitch_due.ns = frame->entered.ns + options->hitch.period_ns;
    }
    clocks_expect_frame(until);
    delay_roughly(until, frame->entered);
}

static void before_present(struct frame *frame)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct surface *surface = frame->surface;
    if (surface->presented.real.ns == 0) {
        pthread_once(&once, first_frame);
        readings_claim(frame->api->name);
        message(MESSAGE_DETAIL, "first frame of window %#lx, through %s",
                (unsigned long)frame->window, frame->api->name);
    }
    steering_follow(surface);
    timer_table_attend(false);
    frame->entered = clock_now();
    frame->submitted = frame->entered;
    join_round(surface);
    if (probe_is_asked()) {
        prepare_driver(frame, false);
        frame->is_filmed = probe_before_present(frame);
    }
    if (virtual_is_on()) {
        pacer_set_cap(&surface->pacer, (struct ratio){0, 1});
        return;
    }
    if (surface == this_round.lead &&
        (surface->options.load_ns || surface->options.hitch.length_ns)) {
        add_stalls(frame);
        frame->submitted = clock_now();
    }

    struct ratio cap = steering_cap(surface, frame->entered);
    bool capped = cap.num > 0;
    pacer_set_cap(&surface->pacer, cap);
    prepare_driver(frame, capped && pace_here(frame) != PACE_LATENCY);
    if (capped)
        cap_before_present(frame, pace_here(frame));
}

void frame_begin(struct frame *frame)
{
    if (!this_thread.in_driver && !session.options.disable) {
        int saved_errno = errno;
        frame->surface = surface_acquire(frame->display, frame->window);
        if (frame->surface)
            before_present(frame);
        errno = saved_errno;
    }
    this_thread.in_driver++;
}

static void record(const struct frame *frame, struct moment now)
{
    const struct surface *surface = frame->surface;
    struct log_row row = {
        .frametime_ns = now.real.ns - surface->presented.real.ns,
        .game_dt_ns = now.game.ns - surface->presented.game.ns,
        .wait_ns = surface->held_ns + frame->waited_ns,
        .swap_ns = now.real.ns - frame->submitted.ns,
        .elapsed_ns = now.real.ns,
        .cap = (float)ratio_value(surface->pacer.fps),
        .speed = (float)surface->options.speed,
    };
    if (surface->presented.real.ns == 0) {
        row.frametime_ns = now.real.ns - frame->entered.ns;
        row.game_dt_ns = (int64_t)((double)row.frametime_ns * now.speed);
        session.page->stats.untimed++;
    } else if (surface->was_paused) {
        session.page->stats.untimed++;
    } else {
        stats_add(&session.page->stats, row.frametime_ns, row.game_dt_ns);
        if (surface == this_round.lead)
            readings_add(surface->options.disable, row.frametime_ns, now.real);
    }
    log_push(&row);
}

static void watch_limiter(const struct frame *frame, struct real_time left)
{
    struct round *round = &this_round;
    if (round->left.ns)
        round->work_ns += frame->entered.ns - round->left.ns;
    round->left = left;
    if (frame->surface != round->lead)
        return;
    this_thread.uncapping = true;
    enum uncap mode = frame->surface->options.uncap;
    if (limiter_frame(&this_thread.limiter, mode, clocks_now(), round->work_ns) &&
        mode == UNCAP_AUTO)
        message(MESSAGE_NOTICE, "this game's limiter checks the clock, so skipping its waits gains "
                                "nothing. Warping the clock over them: the game will run fast");
    round->work_ns = 0;
}

static void drive_clock(const struct options *options)
{
    struct stepper *stepper = &this_thread.stepper;
    if (options->dt_ns || options->max_dt_ns) {
        bend_timeline(session.timeline);
        stepper_frame(stepper, session.timeline, options->dt_ns, options->max_dt_ns, clock_now);
    } else if (stepper->frame) {
        stepper_release(stepper, session.timeline, clock_now);
    }
}

static int64_t work_ns(const struct frame *frame)
{
    const struct surface *surface = frame->surface;
    int64_t since_ns = surface->presented.real.ns ? surface->presented.real.ns : frame->entered.ns;
    return frame->submitted.ns - frame->waited_ns - surface->held_ns - since_ns;
}

static void after_present(struct frame *frame)
{
    struct surface *surface = frame->surface;
    if (frame->is_filmed)
        probe_after_present();
    if (virtual_is_on()) {
        struct moment now = clocks_now();
        record(frame, now);
        surface->presented = now;
        surface->held_ns = 0;
        return;
    }
    const struct options *options = &surface->options;
    bool pauses = surface == this_round.lead && standstill_begin(work_ns(frame));
    if (surface == this_round.lead && !pauses)
        drive_clock(options);
    struct moment now = clocks_now();
    if (this_thread.stepper.frame && session.timeline->frame_start_ns)
        now.game.ns = session.timeline->frame_start_ns;
    /* The clock makes this step when the pause ends. */
    if (pauses && options->dt_ns)
        now.game.ns +=
            options->max_dt_ns ? min64(options->dt_ns, options->max_dt_ns) : options->dt_ns;
    record(frame, now);
    surface->presented = now;

    struct real_time left = cap_after_present(surface, pace_here(frame), now.real, pauses);
    surface->held_ns = left.ns - now.real.ns;
    if (surface->options.uncap != UNCAP_OFF || this_thread.uncapping)
        watch_limiter(frame, left);
}

void frame_end(struct frame *frame)
{
    int saved_errno = errno;
    if (frame->finishes)
        frame->api->finish(frame);
    this_thread.in_driver--;
    if (frame->surface) {
        after_present(frame);
        surface_release(frame->surface);
    }
    errno = saved_errno;
}
