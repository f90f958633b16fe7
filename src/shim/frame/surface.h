/* What is remembered about each window from one frame to the next. */
#ifndef TICKWARP_SHIM_FRAME_SURFACE_H
#define TICKWARP_SHIM_FRAME_SURFACE_H

#include <stdatomic.h>

#include "shim/control/steering.h"
#include "time/timeline.h"

struct surface {
    struct pacer pacer;
    struct moment presented; /* real.ns is 0 before the first frame */
    int64_t waited_after_ns; /* how long the cap or a pause held the game after that present */
    bool was_paused;
    struct live_options live;

    /* The rest says which vsync mode was last applied, and under which conditions. */
    bool holds_vsync;
    int vsync;
    unsigned vsync_epoch;
    void *vsync_context;
    struct real_time vsync_until;
};

/* Returns the window's record, for this thread alone until it is released. An unknown window takes
 * the place of the one unused for longest. It never waits, and returns NULL if every record is
 * taken. */
struct surface *surface_acquire(const void *display, uintptr_t window);
void surface_release(struct surface *surface);

void surface_after_fork(void);

#endif
