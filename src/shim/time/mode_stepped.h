/* The clock mode in which frames drive game time, for `dt`, `max-dt` and a pause. Its rules are in
 * time/stepper.h. */
#pragma once

#include "shim/host/hook.h"
#include "shim/session/session.h"
#include "shim/time/mode.h"

extern const struct clock_mode mode_stepped;

/* This thread is making the last frame before the clock stops. */
extern THREAD_LOCAL bool mode_stepped_prepares;

/* Whether something drives the clock, or holds it under a ceiling, or is about to. */
static inline bool mode_stepped_is_on(void)
{
    const struct timeline *timeline = session_timeline();
    return timeline->ceiling_ns != NO_CEILING || timeline->steps.frame_start_ns ||
           mode_stepped_prepares;
}

/* The clock will stop after the next frame, which is watched to see where it reads the clock for
 * its dt. */
void mode_stepped_prepare(void);

/* Stops the clock for a pause. The next step counts from `dt_read`, unless that is 0. */
void mode_stepped_pause(struct game_time dt_read);

/* Ends that: moves the clock on by one frame of this timing, or lets it run if the timing sets no
 * limit. */
void mode_stepped_resume(const struct frame_timing *timing);

/* Whether frames drive the clock, and the game's loop has come round since its latest step. It has
 * if the thread has read the clock as often as in the frame before, and last from the same place.
 */
bool mode_stepped_loop_came_round(void);

/* The shim itself holds the next frame back until then. This keeps time/stepper.h from
 * taking that for a game that has stopped drawing. */
void mode_stepped_expect_frame(struct real_time by);

/* Returns the game time at which this thread's next frame starts if frames drive the clock, or else
 * `now`. */
struct game_time mode_stepped_frame_start(struct game_time now);
