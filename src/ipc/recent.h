/* The latest frame times, for whoever watches a running game. One thread at a time adds to them;
 * a reader may see a frame's time replaced by a much later one's. All zero is empty. */
#pragma once

#include <stdatomic.h>

#include "base/units.h"

#define RECENT_FRAMES 1024

struct recent {
    _Atomic int64_t last_ns; /* the real time of the last present */
    _Atomic uint64_t count;
    _Atomic uint32_t ticks[RECENT_FRAMES];
};

#define RECENT_TICK_NS 100

/* The count is stored last, so that a reader never sees it before the frame that it counts. */
static inline void recent_add(struct recent *recent, int64_t frametime_ns, struct real_time now)
{
    uint64_t count = atomic_load_explicit(&recent->count, memory_order_relaxed);
    uint32_t ticks = (uint32_t)clamp64(frametime_ns / RECENT_TICK_NS, 1, UINT32_MAX);
    atomic_store_explicit(&recent->ticks[count % RECENT_FRAMES], ticks, memory_order_relaxed);
    atomic_store_explicit(&recent->last_ns, now.ns, memory_order_relaxed);
    atomic_store_explicit(&recent->count, count + 1, memory_order_release);
}

/* `frame` counts from 0, and is one of the last RECENT_FRAMES. */
static inline int64_t recent_ns(const struct recent *recent, uint64_t frame)
{
    return (int64_t)recent->ticks[frame % RECENT_FRAMES] * RECENT_TICK_NS;
}

/* Frames over time, for about the last half second. It falls towards 0 while no frame comes, and is
 * negative before the first. */
double recent_fps(const struct recent *recent, struct real_time now);
