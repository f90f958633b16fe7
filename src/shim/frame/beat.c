#include "shim/frame/beat.h"

#include <errno.h>

#include "shim/control/pause_point.h"
#include "shim/frame/film_player.h"
#include "shim/frame/hold.h"
#include "shim/frame/holdup_watch.h"
#include "shim/host/race_detector.h"
#include "shim/time/game_clock.h"
#include "shim/time/modes.h"

static _Atomic int64_t dt_ns;
static _Atomic int64_t max_dt_ns;
static _Atomic enum uncap uncap;
static _Atomic int64_t even_ns;
static _Atomic bool even_is_estimate;
static _Atomic int64_t last_pause_end_ns;

static THREAD_LOCAL struct real_time last_beat;

void beat_set_timing(const struct frame_timing *timing)
{
    atomic_store_explicit(&dt_ns, timing->dt_ns, memory_order_relaxed);
    atomic_store_explicit(&max_dt_ns, timing->max_dt_ns, memory_order_relaxed);
    atomic_store_explicit(&uncap, timing->uncap, memory_order_relaxed);
    atomic_store_explicit(&even_ns, timing->even.ns, memory_order_relaxed);
    atomic_store_explicit(&even_is_estimate, timing->even.is_estimate, memory_order_relaxed);
}

struct real_time beat_last_pause_end(void)
{
    return (struct real_time){last_pause_end_ns};
}

void beat_note_pause_end(struct real_time now)
{
    last_pause_end_ns = now.ns;
}

/* The presenter is not there to pass on options that change during the pause. */
static void wait_out_pause(struct frame_timing *timing)
{
    struct live_options live = {0};
    struct game_time frame_start;
    if (pause_point_wait(&live, &frame_start))
        beat_note_pause_end(clock_now());
    timing->dt_ns = live.options.dt_ns;
    timing->max_dt_ns = live.options.max_dt_ns;
    timing->uncap = live.options.uncap;
    beat_set_timing(timing);
}

static void turn_frame(struct real_time now)
{
    struct frame_timing timing = {.dt_ns = dt_ns,
                                  .max_dt_ns = max_dt_ns,
                                  .uncap = uncap,
                                  .work_ns = last_beat.ns ? now.ns - last_beat.ns : 0,
                                  .dt_read = simulation_end_frame(now, dt_ns != 0),
                                  .even = {even_ns, even_is_estimate}};
    if (film_player_is_asked())
        film_player_beat();
    const struct clock_mode *mode = clock_mode_for_frame(&timing);
    if (mode->is_virtual)
        return;
    hold_at_beat();
    if (pause_point_enter(timing.dt_read))
        wait_out_pause(&timing);
    else if (mode->frame_end)
        mode->frame_end(&timing);
    mode = clock_mode_for_frame(&timing);
    if (mode->frame_begin)
        mode->frame_begin(&timing);
    holdup_watch_note_sound();
    last_beat = clock_now();
}

/* A signal handler may come to the same place during a pause. */
void beat_run(void)
{
    static THREAD_LOCAL bool is_running;
    struct voter *voter = &thread_record()->voter;
    struct real_time now = clock_now();
    if (is_running || !election_beat(&simulation_election, voter, now))
        return;
    int saved_errno = errno;
    is_running = true;
    race_detector_suspend();
    turn_frame(now);
    election_beat_ended(&simulation_election, voter, last_beat);
    race_detector_resume();
    is_running = false;
    errno = saved_errno;
}

void beat_note_moment(struct call_site site)
{
    if (simulation_is_here() || !simulation_election.presents)
        dt_read_note(&thread_record()->dt_read, call_site_key(site), game_clock_now());
}

static void note(struct voter *voter, uint32_t key)
{
    if (election_act(&simulation_election, voter, key))
        beat_run();
}

void beat_note_wait(struct call_site site, enum wait_kind kind, int64_t span_ns)
{
    struct voter *voter = &thread_record()->voter;
    note(voter, habits_note_wait(&voter->habits, call_site_key(site), kind, span_ns));
    if (voter->beat)
        election_wait_began(voter, clock_now());
    dt_read_note_wait(&thread_record()->dt_read);
}

void beat_note_timeout(enum wait_kind kind, int64_t span_ns)
{
    struct voter *voter = &thread_record()->voter;
    habits_note_timeout(&voter->habits, kind, span_ns);
    if (voter->beat)
        election_wait_ended(voter, clock_now());
}

void beat_note_input(struct call_site site)
{
    struct voter *voter = &thread_record()->voter;
    uint32_t key = habits_note_input(&voter->habits, call_site_key(site));
    if (key) {
        election_look(voter, key);
        note(voter, key);
    }
    hold_at_input();
}

void beat_note_wake(struct call_site site)
{
    struct voter *voter = &thread_record()->voter;
    uint32_t key = habits_note(&voter->habits, ACT_WAKE, call_site_key(site));
    /* An interpreter wakes other threads in each turn of a limiter's loop, as it drops its lock. */
    if (habits_count(&voter->habits, key) <= simulation_election.presents - voter->since + 1) {
        mode_uncapped_handover();
        mode_probe_handover();
    }
    if (simulation_is_apart() && simulation_is_here())
        simulation_hand_over();
    note(voter, key);
}
