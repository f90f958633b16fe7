/* The game's side of `tickwarp probe`: it plays the film's script, in place of the cap and the time
 * options, and leaves its shots there. */
#ifndef TICKWARP_SHIM_FRAME_FILM_PLAYER_H
#define TICKWARP_SHIM_FRAME_FILM_PLAYER_H

#include "shim/frame/frame.h"
#include "shim/session/session.h"

static inline bool probe_is_asked(void)
{
    return atomic_load_explicit(&session.page->film_serial, memory_order_acquire);
}

/* Bracket a present, while probe_is_asked. The second is needed if the first returns true. */
bool probe_before_present(struct frame *frame);
void probe_after_present(void);

#endif
