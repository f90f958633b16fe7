#include "shim/frame/frame.h"

#include <errno.h>

#include "shim/audio/sound_watch.h"
#include "shim/control/pause_point.h"
#include "shim/control/readings.h"
#include "shim/frame/beat.h"
#include "shim/frame/cap.h"
#include "shim/frame/even_dt.h"
#include "shim/frame/film_player.h"
#include "shim/frame/hold.h"
#include "shim/frame/holdup_watch.h"
#include "shim/frame/pinning_watch.h"
#include "shim/frame/round.h"
#include "shim/frame/stalls.h"
#include "shim/frame/vsync.h"
#include "shim/host/next.h"
#include "shim/host/race_detector.h"
#include "shim/log/log.h"
#include "shim/session/message.h"
#include "shim/time/game_clock.h"
#include "shim/time/modes.h"
#include "shim/time/timer_table.h"
#include "time/stepper.h"

/* The real time that this thread has spent outside our hooks in its round, and when it last left
 * them. */
static THREAD_LOCAL int64_t round_work_ns;
static THREAD_LOCAL struct real_time left_hook;

/* It is still set at the next present if the game's signal handler jumped out of this one. */
static THREAD_LOCAL struct surface *unreleased;

static const struct options *options_of(const struct frame *frame)
{
    return &frame->surface->live.options;
}

/* Holding a thread back after one window would make its others late, so then all wait before their
 * present. */
static enum pace pace_of(const struct frame *frame)
{
    return round_has_several() ? PACE_SMOOTH : options_of(frame)->pace;
}

static void first_frame_of_process(void)
{
    session_share();
    pause_point_end_orphaned();
    steering_begin();
    session.watches_threads = next_is_preloaded();
}

static void first_frame_of_window(const struct frame *frame)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    next.pthread_once(&once, first_frame_of_process);
    readings_claim(frame->api->name);
    message(MESSAGE_DETAIL, "first frame of window %#lx, through %s", (unsigned long)frame->window,
            frame->api->name);
}

/* Makes the calls into the graphics driver that this frame needs, which is usually none or
 * a flush. */
static void call_driver(struct frame *frame, bool flushes)
{
    bool sets_vsync = vsync_matters(frame->surface);
    bool opens_log = log_claim(frame->entered);
    frame->finishes = options_of(frame)->finish;
    if (!flushes && !opens_log && !frame->finishes && !sets_vsync)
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
    if (flushes)
        frame->api->flush(frame, pace_of(frame) == PACE_AUTO);
    this_thread.in_driver--;
}

static void before_present(struct frame *frame)
{
    struct surface *surface = frame->surface;
    if (surface->presented.real.ns == 0)
        first_frame_of_window(frame);
    steering_follow(&surface->live);
    timer_table_start_thread_if_needed();
    frame->entered = frame->submitted = clock_now();
    frame->leads_round = round_join(surface);

    if (film_player_is_asked()) {
        call_driver(frame, false);
        frame->is_filmed = film_player_before_present(frame);
    }
    if (clock_mode()->is_virtual) {
        pacer_set_cap(&surface->pacer, (struct ratio){0, 1});
        return;
    }
    if (frame->leads_round)
        frame->submitted = stalls_apply(options_of(frame), frame->entered);
    struct ratio cap = steering_cap(&surface->live, frame->entered);
    pacer_set_cap(&surface->pacer, cap);
    call_driver(frame, cap.num > 0 && pace_of(frame) != PACE_LATENCY);
    hold_frame_ready(frame->entered);
    if (cap.num > 0)
        cap_before_present(frame, pace_of(frame));
}

void frame_begin(struct frame *frame)
{
    if (!this_thread.in_driver && !session.options.disable) {
        int saved_errno = errno;
        race_detector_suspend();
        if (unreleased)
            surface_release(unreleased);
        unreleased = frame->surface = surface_acquire(frame->display, frame->window);
        if (frame->surface)
            before_present(frame);
        race_detector_resume();
        errno = saved_errno;
    }
    this_thread.in_driver++;
}

/* Adds the frame to the statistics and the log. */
static void record(const struct frame *frame, struct moment now)
{
    struct surface *surface = frame->surface;
    struct stats *stats = page_stats(session_page());

    struct log_row row = {
        .frametime_ns = now.real.ns - surface->presented.real.ns,
        .game_dt_ns = now.game.ns - surface->presented.game.ns,
        .wait_ns = surface->waited_after_ns + frame->waited_ns,
        .swap_ns = now.real.ns - frame->submitted.ns,
        .elapsed_ns = now.real.ns,
        .cap = (float)ratio_value(surface->pacer.fps),
        .speed = (float)options_of(frame)->speed,
        .window = surface->number,
        .was_paused =
            surface->presented.real.ns && beat_last_pause_end().ns > surface->presented.real.ns,
    };
    if (surface->presented.real.ns == 0) {
        row.frametime_ns = now.real.ns - frame->entered.ns;
        row.game_dt_ns = (int64_t)((double)row.frametime_ns * now.speed);
        stats->untimed++;
    } else if (row.was_paused) {
        stats->untimed++;
    } else if (stats_add(stats, now.real, row.frametime_ns, row.game_dt_ns,
                         surface->last_frametime_ns) &&
               frame->leads_round) {
        readings_add(options_of(frame)->disable, row.frametime_ns, now.real);
        pause_point_note_dt(row.game_dt_ns);
        pinning_watch_frame(frame, &row);
    }
    if (frame->leads_round) {
        holdup_watch_frame(frame, now.real, row.was_paused);
        int64_t seen_dt_ns = clock_mode()->is_virtual ? -1 : simulation_take_dt();
        row.game_dt_ns = seen_dt_ns >= 0 ? seen_dt_ns : row.game_dt_ns;
    }
    sound_watch_frame(options_of(frame), now.real);
    log_push(&row);
    surface->last_frametime_ns = surface->presented.real.ns ? row.frametime_ns : NS_FOREVER;
    surface->presented = now;
    surface->waited_after_ns = 0;
}

static struct frame_timing timing_of(const struct frame *frame)
{
    const struct options *options = options_of(frame);
    return (struct frame_timing){options->dt_ns, options->max_dt_ns, options->uncap,
                                 round_work_ns,  frame->dt_read,     frame->even};
}

/* Counts the frame for the election. Returns whether this thread simulates, and so has to end a
 * frame of the game's here. */
static bool count_present(struct frame *frame)
{
    if (!frame->leads_round)
        return false;
    struct real_time now = clock_now();
    frame->even = even_dt_period(frame, now);
    struct frame_timing timing = timing_of(frame);
    beat_set_timing(&timing);
    if (timing.uncap != UNCAP_OFF && !session.times_waits)
        session.times_waits = true;
    mode_uncapped_handover();
    simulation_presented(now, frame->surface->waited_after_ns + now.ns - frame->entered.ns);
    if (simulation_is_apart())
        return false;
    frame->dt_read = simulation_end_frame(frame->entered, timing.dt_ns != 0);
    return true;
}

/* Tells the clock mode that the frame has ended. Returns the moment at which the log is to
 * end it. */
static struct moment end_frame(const struct frame *frame, bool simulates, bool pauses)
{
    struct frame_timing timing = timing_of(frame);
    /* A clock that waits for this thread's frames would stall a thread that turns out to make them.
     */
    if (simulation_is_undecided())
        timing.dt_ns = timing.max_dt_ns = timing.even.ns = 0;
    if (simulates && !pauses) {
        const struct clock_mode *mode = clock_mode_for_frame(&timing);
        if (mode->frame_end)
            mode->frame_end(&timing);
    }
    struct moment now = game_clock_now();
    now.game = mode_stepped_frame_start(now.game);
    /* The clock makes this frame's step only when the pause ends. */
    if (pauses && timing.dt_ns)
        now.game.ns += stepper_step_ns(timing.dt_ns, timing.max_dt_ns);
    return now;
}

/* Tells the clock mode that the game goes on to its next frame. */
static void begin_next_frame(const struct frame *frame, bool simulates, struct real_time now)
{
    round_work_ns += left_hook.ns ? frame->entered.ns - left_hook.ns : 0;
    left_hook = now;
    if (simulates) {
        struct frame_timing timing = timing_of(frame);
        const struct clock_mode *mode = clock_mode_for_frame(&timing);
        if (mode->frame_begin)
            mode->frame_begin(&timing);
    }
    if (frame->leads_round)
        round_work_ns = 0;
}

static void after_present(struct frame *frame)
{
    struct surface *surface = frame->surface;
    if (frame->leads_round && clock_mode()->is_virtual)
        mode_probe_count_present();
    if (frame->is_filmed)
        film_player_after_present(frame);
    if (clock_mode()->is_virtual) {
        record(frame, game_clock_now());
        return;
    }
    bool simulates = count_present(frame);
    bool pauses = simulates && pause_point_enter(frame->dt_read);
    struct moment presented = end_frame(frame, simulates, pauses);
    record(frame, presented);

    struct real_time release = pacer_presented(&surface->pacer, pace_of(frame), presented.real);
    if (frame->leads_round)
        release = hold_presented(&surface->pacer, pace_of(frame), release, presented.real);
    bool was_paused = pauses && pause_point_wait(&surface->live, &surface->presented.game);
    struct real_time now =
        was_paused ? clock_now() : cap_after_present(surface, pace_of(frame), release);
    if (was_paused) {
        pacer_restart(&surface->pacer, now);
        beat_note_pause_end(now);
    }
    surface->waited_after_ns = now.ns - presented.real.ns;
    begin_next_frame(frame, simulates, now);
}

void frame_end(struct frame *frame)
{
    int saved_errno = errno;
    if (frame->finishes)
        frame->api->finish(frame);
    this_thread.in_driver--;
    if (frame->surface) {
        race_detector_suspend();
        after_present(frame);
        surface_release(frame->surface);
        unreleased = NULL;
        race_detector_resume();
    }
    errno = saved_errno;
}
