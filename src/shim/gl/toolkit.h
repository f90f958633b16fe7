/* `vsync` for toolkits that wait for the compositor themselves.
 *
 * On Wayland, EGL's vsync blocks for as long as a window is hidden. So SDL, and GLFW since 3.5,
 * keep EGL's swap interval at 0, and wait for the frame callback with a timeout. For their windows
 * it is the toolkit's interval that has to be set. */
#pragma once

#include "shim/frame/adapter.h"

/* Whether such a toolkit made the frame's context. It must follow gl_prepare. */
bool toolkit_owns(const struct frame *frame);

/* Both follow toolkit_owns. The first sets the interval, and has to be repeated in each frame. The
 * second gives the game its own interval back. */
void toolkit_hold(const struct frame *frame, int interval);
void toolkit_release(void);

/* Call this when eglSwapInterval is called from outside a present. That is the only sign of a game
 * setting SDL's interval, since SDL's own renderer does not go through its exports. */
void toolkit_note_egl_interval(void);
