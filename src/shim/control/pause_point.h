/* The point at which a paused game is held. It lies between two frames of the simulation thread:
 * just after a present, or at its beat. A presenter that is apart goes on until the last frame
 * shows.
 *
 * Several threads of a launch may simulate. One of them is the leader, which takes the steps and
 * moves the clock. The others make one frame for each of its steps. */
#pragma once

#include "shim/control/steering.h"

/* A process's first frame calls this. It ends a pause whose game has died, which takes about a
 * second. */
void pause_point_end_orphaned(void);

/* A frame has been shown with this dt. A step gets the dt that is usual before its pause. */
void pause_point_note_dt(int64_t dt_ns);

/* Every frame calls this, with its dt read as in struct frame_timing. If it returns true,
 * the game's clock has been stopped, and pause_point_wait must follow. */
bool pause_point_enter(struct game_time dt_read);

/* Returns when the game may draw another frame, with its clock running again or one step further
 * on. It updates `frame_start`, from which that frame's dt is counted. Returns whether it had to
 * wait. */
bool pause_point_wait(struct live_options *live, struct game_time *frame_start);
