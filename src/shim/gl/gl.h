/* The OpenGL calls that the frame path makes, shared by GLX and EGL. None changes GL state. */
#pragma once

#include "shim/frame/adapter.h"

struct gl_binding {
    const char *get_proc_address;
    const char *get_current_context;
};

/* Finds the functions below, and the frame's context. */
void gl_prepare(struct frame *frame, const struct gl_binding *binding);

/* Returns another function of the library that presents this frame, or NULL. It is slow, and must
 * follow gl_prepare. */
void *gl_function(const char *name);

struct gl_version {
    int tenths; /* 33 for 3.3; 0 if it is not known */
    bool embedded;
};

/* These two follow gl_prepare, and need a context. The second is for known versions before 3.0. */
struct gl_version gl_version(void);
bool gl_has_old_extension(const char *name);

void gl_flush(struct frame *frame, bool fenced);
bool gl_is_drawn(struct frame *frame);
void gl_drop_fence(struct frame *frame);
void gl_finish(struct frame *frame);
void gl_describe(struct frame *frame, struct log_system *system);

/* The part of a struct frame_api that is the same for all of OpenGL. */
#define GL_FRAME_API                                                                               \
    .flush = gl_flush, .is_drawn = gl_is_drawn, .drop_fence = gl_drop_fence, .finish = gl_finish,  \
    .describe = gl_describe

/* The swap interval for a vsync mode; negative only if `can_tear`. */
int gl_swap_interval(int vsync, bool can_tear);
