/* The point at which a paused game is held. It lies just after a present, so that the last frame
 * shows.
 *
 * Several threads of a launch may present. One of them is the leader, which takes the steps and
 * moves the clock. The others draw one frame for each of its steps. */
#pragma once

#include "shim/control/steering.h"

/* A process's first frame calls this. It ends a pause whose game has died, which takes about a
 * second. */
void pause_point_end_orphaned(void);

/* Every frame calls this, with the real time that the game worked on it. If it returns true, the
 * game's clock has been stopped, and pause_point_wait must follow. */
bool pause_point_enter(int64_t work_ns);

/* Returns when the game may draw another frame, with its clock running again or one step further
 * on. It updates `frame_start`, from which that frame's dt is counted. Returns whether it had to
 * wait. */
bool pause_point_wait(struct live_options *live, struct game_time *frame_start);
