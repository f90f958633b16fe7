/* What is remembered about each window from one frame to the next. */
#pragma once

#include <stdatomic.h>

#include "shim/control/steering.h"
#include "time/pinning.h"
#include "time/timeline.h"

struct surface {
    uint32_t
        number; /* A process's windows are numbered from 1, in the order of their first frames. */
    uint64_t round; /* the last round that it was presented in; see frame/round.h */
    struct pacer pacer;
    struct moment presented; /* real.ns is 0 before the first frame */
    int64_t waited_after_ns; /* how long the cap or a pause held the game after that present */
    int64_t last_frametime_ns;
    struct live_options live;
    struct pinning pinning;

    /* The rest says which vsync mode was last applied, and under which conditions. */
    bool holds_vsync;
    int vsync;
    unsigned vsync_epoch;
    void *vsync_context;
    struct real_time vsync_until;
};

/* Returns the window's record, which is this thread's alone until it is released. It never waits,
 * and returns NULL if every record is taken. Nothing tells us that a window has gone, so when the
 * records run out, the one that was unused for longest is reused. */
struct surface *surface_acquire(const void *display, uintptr_t window);
void surface_release(struct surface *surface);

void surface_after_fork(void);
