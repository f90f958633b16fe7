/* The game's side of a pause. It stands just after a present, so that the last frame shows.
 *
 * Of the threads in a launch that present, one leads: it takes the steps, and moves the clock. The
 * others draw a frame for each. */
#ifndef TICKWARP_SHIM_CONTROL_PAUSE_H
#define TICKWARP_SHIM_CONTROL_PAUSE_H

#include "shim/frame/surface.h"
#include "shim/session/session.h"

/* For each present, after `work_ns` of the game's own. If this returns true the game's clock has
 * been stopped, and standstill_hold must follow. */
bool standstill_begin(int64_t work_ns);

/* Returns when the game may draw another frame, with its clock running again or a step further on.
 * True if it had to wait for that. */
bool standstill_hold(struct surface *surface);

#endif
