/* This process's simulation thread, whose frames the clock modes and a pause count. The rules that
 * find it are in time/election.h. Everything here is safe in a signal handler. */
#pragma once

#include "shim/host/wine_stack.h"
#include "shim/time/thread_record.h"

extern struct election simulation_election;

/* In the body of a hook, this is the place in the game's code that `caller` stands for. */
#define SITE_OF(caller) simulation_site(caller, __builtin_frame_address(0))

static inline struct call_site simulation_site(const void *caller, const void *stack)
{
    const void *windows_stack = wine_stack_pointer();
    return (struct call_site){caller, windows_stack ? windows_stack : stack};
}

/* Whether this thread simulates. */
static inline bool simulation_is_here(void)
{
    return election_simulates(&simulation_election, &thread_record()->voter);
}

/* Whether some thread that does not present does. */
static inline bool simulation_is_apart(void)
{
    return simulation_election.winner != 0;
}

static inline bool simulation_is_presenter(void)
{
    return election_is_presenter(&simulation_election, &thread_record()->voter);
}

/* Whether this thread presents, but it is too early to say that it simulates too. */
static inline bool simulation_is_undecided(void)
{
    return election_is_open(&simulation_election, &thread_record()->voter);
}

/* Returns the id of the simulation thread, as a presenter sees it. */
int32_t simulation_thread(void);

/* This thread has presented a frame, for which the present and the cap held it for `held_ns`. */
void simulation_presented(struct real_time now, int64_t held_ns);

/* Returns when the latest frame of this process was presented. */
struct real_time simulation_last_present(void);

/* Ends a frame of the simulation thread, on which it worked until `work_end`. Returns the clock
 * read that its next step is to count from, or 0 if it made no read or was not watched. */
struct game_time simulation_end_frame(struct real_time work_end, bool has_fixed_step);

/* The frame may be presented before the thread comes to its end, so its dt is needed now. */
void simulation_hand_over(void);

/* Returns the dt that the game got for the frame that is being presented, or -1 if that is not
 * known. */
int64_t simulation_take_dt(void);

void simulation_after_fork(void);
