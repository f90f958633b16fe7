/* Reads the frame that is about to be presented, in any kind of OpenGL context. */
#pragma once

#include <stdbool.h>

#include "ipc/picture.h"

/* Reads the current context's window, whose size the picture gives, and reallocates the picture's
 * memory for it. It must follow gl_prepare, and leaves GL's state and errors as they were. */
bool readback_take(struct picture *picture);
