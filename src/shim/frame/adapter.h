/* What the adapter for a graphics API gives the frame path. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/units.h"
#include "ipc/picture.h"
#include "shim/log/row.h"
#include "time/even.h"

struct frame;

/* What a graphics API does for the frame path. Each runs on the presenting thread. */
struct frame_api {
    const char *name;
    /* Runs before the present, if any of the others may follow. */
    void (*prepare)(struct frame *frame);
    /* Starts the GPU on the work so far. With `fenced` it also tries to set the frame's fence. */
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
    /* Runs after prepare, and reallocates the picture's memory. Returns false if the picture cannot
     * be had. */
    bool (*read_back)(struct frame *frame, struct picture *picture);
};

struct frame {
    /* The adapter sets these. */
    const struct frame_api *api;
    void *present; /* the function that it is about to call */
    void *display;
    uintptr_t window;
    void *context; /* `prepare` sets this to the current one, or to NULL if there is none. */
    void *fence;

    /* The frame path sets the rest. */
    struct surface *surface;
    struct real_time entered;   /* when the game called us */
    struct real_time submitted; /* when we let the present go ahead */
    int64_t waited_ns;          /* how long the cap waited before the present */
    struct game_time dt_read;   /* These two are as in struct frame_timing. */
    struct even_period even;
    bool leads_round;
    bool finishes;
    bool is_filmed; /* by a probe */
};
