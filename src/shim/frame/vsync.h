/* `vsync` in OpenGL: holding a window's swap interval against the game's own calls. */
#ifndef TICKWARP_SHIM_FRAME_VSYNC_H
#define TICKWARP_SHIM_FRAME_VSYNC_H

#include "shim/frame/frame.h"
#include "shim/frame/surface.h"

/* Whether vsync_hold has anything to do. */
static inline bool vsync_matters(const struct surface *surface)
{
    return surface->holds_vsync || options_vsync(&surface->options) != VSYNC_UNSET;
}

/* Sets the interval if it may have changed; or, once the option is unset, the game's own again.
 * Follows the API's prepare. */
void vsync_hold(struct frame *frame);

/* For the game's own calls that set vsync: true if this one is to be dropped, as a success. */
bool vsync_overrides(int interval);

#endif
