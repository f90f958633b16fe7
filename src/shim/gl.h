/* The OpenGL calls that the frame path makes, shared by GLX and EGL. None changes GL state. */
#ifndef TICKWARP_SHIM_GL_H
#define TICKWARP_SHIM_GL_H

#include "shim/frame.h"

struct gl_binding {
    const char *get_proc_address;
    const char *get_current_context;
};

/* Finds the functions below, and the frame's context. */
void gl_prepare(struct frame *frame, const struct gl_binding *binding);

/* Another function of the library that presents this frame, or NULL. Slow; follows gl_prepare. */
void *gl_function(const char *name);

void gl_flush(struct frame *frame);
void gl_finish(struct frame *frame);
void gl_describe(struct frame *frame, struct log_system *system);

/* The swap interval for a vsync mode; negative only if `can_tear`. */
int gl_swap_interval(int vsync, bool can_tear);

#endif
