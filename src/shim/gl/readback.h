/* Reads the frame that is about to be presented, in any kind of OpenGL context. */
#ifndef TICKWARP_SHIM_GL_READBACK_H
#define TICKWARP_SHIM_GL_READBACK_H

#include <stdbool.h>

#include "ipc/picture.h"

/* Reads the current context's window, of the picture's size, into memory that lasts until the next
 * call. Follows gl_prepare, from one thread at a time. Leaves GL state and errors as they were. */
bool readback_take(struct picture *picture);

/* Frees that memory. */
void readback_end(void);

#endif
