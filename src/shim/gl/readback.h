/* Reads the frame that is about to be presented, in any kind of OpenGL context. */
#ifndef TICKWARP_SHIM_GL_READBACK_H
#define TICKWARP_SHIM_GL_READBACK_H

#include <stdbool.h>

#include "ipc/picture.h"

/* Reads the current context's window, whose size the picture gives, and reallocates the picture's
 * memory for it. It must follow gl_prepare, and leaves GL's state and errors as they were. */
bool readback_take(struct picture *picture);

#endif
