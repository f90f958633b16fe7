/* The one path that every present takes: vsync, the cap, a pause, statistics and the log. */
#ifndef TICKWARP_SHIM_FRAME_FRAME_H
#define TICKWARP_SHIM_FRAME_FRAME_H

#include <stdbool.h>
#include <stdint.h>

#include "base/units.h"
#include "ipc/picture.h"
#include "shim/log/row.h"

struct frame;

/* What a graphics API does for the frame path. Each runs on the presenting thread. */
struct frame_api {
    const char *name;
    /* Runs before the present, if any of the others may follow. */
    void (*prepare)(struct frame *frame);
    /* Starts the GPU on the work so far. With `fenced` it also sets the frame's fence, if it can.
     */
    void (*flush)(struct frame *frame, bool fenced);
    /* Whether the GPU has passed that fence. Never waits. */
    bool (*is_drawn)(struct frame *frame);
    void (*drop_fence)(struct frame *frame);
    /* Waits for the GPU. */
    void (*finish)(struct frame *frame);
    /* Names the GPU and its driver. */
    void (*describe)(struct frame *frame, struct log_system *system);
    /* Runs after prepare. Returns how long the setting may be trusted to last. */
    int64_t (*set_vsync)(struct frame *frame, int vsync);
    /* Runs after prepare. Returns false if the picture cannot be had. NULL if it never can. */
    bool (*read_back)(struct frame *frame, struct picture *picture);
};

struct frame {
    /* Set by the adapter. */
    const struct frame_api *api;
    void *present; /* the function that it is about to call */
    void *display;
    uintptr_t window;
    void *context; /* set by prepare: the current one, or NULL if there is none */
    void *fence;

    struct surface *surface;
    struct real_time entered;
    struct real_time submitted;
    int64_t waited_ns;
    bool finishes;
    bool is_filmed; /* by a probe */
};

/* Bracket the call that presents. Both keep errno. A present inside another one passes through. */
void frame_begin(struct frame *frame);
void frame_end(struct frame *frame);

#endif
