/* What is remembered about each window from one frame to the next. */
#ifndef TICKWARP_SHIM_FRAME_SURFACE_H
#define TICKWARP_SHIM_FRAME_SURFACE_H

#include <stdatomic.h>

#include "options/variables.h"
#include "time/timeline.h"

struct surface {
    struct pacer pacer;
    struct moment presented; /* real.ns is 0 before the first frame */
    int64_t held_ns;         /* what we waited after that present */
    bool was_paused;         /* likewise */

    struct options options; /* in force; their strings are not to be read */
    uint32_t serial;        /* of the overrides that are in them */
    bool is_steered;

    bool holds_vsync;
    int vsync; /* the rest says when this was last applied */
    unsigned vsync_epoch;
    void *vsync_context;
    struct real_time vsync_until;
};

/* The window's record, for this thread alone until it is released. An unknown window takes the
 * place of the one unused for longest. Never waits; NULL if every record is taken. */
struct surface *surface_acquire(const void *display, uintptr_t window);
void surface_release(struct surface *surface);

/* In the child of a fork. */
void surface_forget_all(void);

#endif
