/* `vsync` in OpenGL. It holds a window's swap interval against the game's own calls. */
#pragma once

#include "shim/frame/adapter.h"
#include "shim/frame/surface.h"

/* Whether vsync_hold has anything to do. */
static inline bool vsync_matters(const struct surface *surface)
{
    return surface->holds_vsync || options_vsync(&surface->live.options) != VSYNC_UNSET;
}

/* For an API's `set_vsync`: whether the mode is ours, and not the game's own being restored. */
static inline bool vsync_is_forced(const struct frame *frame)
{
    return frame->surface->holds_vsync;
}

/* Sets the swap interval if it may have changed. Once the option is unset, it restores the game's
 * own interval. It must follow the API's `prepare`. */
void vsync_hold(struct frame *frame);

/* Returns how many refreshes each frame is meant to last, or 0 without vsync, as if
 * `cap-follows-speed` did not lift it. A Vulkan game's own choice is taken to be 1. */
int vsync_interval(const struct options *options);

/* The game asks for this swap interval. Returns true if the call is to be dropped, and reported as
 * a success. */
bool vsync_overrides(int interval);
