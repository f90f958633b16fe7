/* Holding a thread back around its present, for as long as the window's pacer says. */
#ifndef TICKWARP_SHIM_FRAME_CAP_H
#define TICKWARP_SHIM_FRAME_CAP_H

#include "shim/frame/frame.h"
#include "shim/frame/surface.h"

/* For a capped frame that has been flushed. Sets its `submitted` and `waited_ns`. */
void cap_before_present(struct frame *frame, enum pace pace);

/* For every frame. `pauses` is what standstill_begin said. Returns when the game goes on. */
struct real_time cap_after_present(struct surface *surface, enum pace pace, struct real_time now,
                                   bool pauses);

#endif
