/* The game's side of a pause. It stands just after a present, so that the last frame shows. */
#ifndef TICKWARP_SHIM_STANDSTILL_H
#define TICKWARP_SHIM_STANDSTILL_H

#include "shim/session.h"
#include "shim/surface.h"

/* Stops the game's clock. standstill_hold must follow. */
void standstill_stop_clock(void);

/* Returns when the game may draw another frame, with its clock running again or a step further on.
 * True if it had to wait for that. */
bool standstill_hold(struct surface *surface);

#endif
