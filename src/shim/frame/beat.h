/* Where the frames of a simulation thread begin, if it does not present. The hooks report what each
 * thread does, and one of that thread's acts is its beat. There it gets what a presenter gets after
 * a present: a pause, and the clock mode's step.
 *
 * The functions that report an act keep errno. */
#pragma once

#include "shim/host/callers.h"
#include "shim/session/session.h"
#include "shim/time/mode.h"
#include "shim/time/mode_stepped.h"
#include "shim/time/simulation.h"

/* The presenter hands on the options that are in force. */
void beat_set_timing(const struct frame_timing *timing);

/* Returns when a pause last let a frame go on, on any thread of the process. */
struct real_time beat_last_pause_end(void);
void beat_note_pause_end(struct real_time now);

void beat_run(void);

/* Whether the acts of the code at `caller` are to be reported. */
static inline bool beat_watches(const void *caller)
{
    return session.watches_threads && !caller_keeps_real_time(caller);
}

/* The thread is about to read the clock. */
static inline void beat_note_read(struct call_site site)
{
    struct voter *voter = &thread_record()->voter;
    uint32_t key = habits_note_read(&voter->habits, call_site_key(site));
    if (election_act(&simulation_election, voter, key))
        beat_run();
}

void beat_note_moment(struct call_site site);

/* That read has given it this time. Finding the dt read costs a second look at the clock, so it is
 * done only for a log or a step. */
static inline void beat_note_time(struct call_site site, const struct timespec *time)
{
    if (session.is_logging || mode_stepped_is_on() || !simulation_election.presents)
        beat_note_moment(site);
    struct voter *voter = &thread_record()->voter;
    uint32_t key = habits_note_time(&voter->habits, time->tv_sec * NS_PER_S + time->tv_nsec);
    if (key && election_act(&simulation_election, voter, key))
        beat_run();
}

/* The thread is about to wait. */
void beat_note_wait(struct call_site site, enum wait_kind kind, int64_t span_ns);

/* That wait has timed out. */
void beat_note_timeout(enum wait_kind kind, int64_t span_ns);

/* The thread is about to ask for input. */
void beat_note_input(struct call_site site);

/* The thread has woken another. */
void beat_note_wake(struct call_site site);
