/* Tells whether a game's frame rate is pinned to the cap or to vsync. Both count real time, so a
 * change of speed does not move such a rate. */
#pragma once

#include "base/units.h"

#define PINNING_FRAMES 16

enum pin {
    PIN_NONE,
    PIN_CAP,
    PIN_VSYNC,
};

struct pinning_frame {
    int64_t frametime_ns;
    int64_t swap_ns;
    double cap; /* 0 if there is none */
    double speed;
    bool may_have_vsync;
    double vsync_fps; /* the rate that vsync would give, or 0 if the refresh rate is not known */
};

/* Frames are judged in batches. All zero is a start. */
struct pinning {
    enum pin pin;      /* in the last batch */
    double fps;        /* of the last batch, or 0 if its frames were uneven */
    int64_t pinned_ns; /* It grows while the rate is pinned, and falls while it is not. */
    double vsync_fps;  /* the rate that vsync has lately been seen to hold, or 0 */

    int64_t frametimes_ns[PINNING_FRAMES]; /* ascending */
    int count;
    int64_t span_ns;
    int64_t swap_ns;
    int batches_without_vsync;
};

/* Returns true if the frame has ended a batch, and so has updated the first four fields. */
bool pinning_add(struct pinning *pinning, const struct pinning_frame *frame);
