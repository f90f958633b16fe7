/* Running frame statistics in constant memory, which several processes may add to at once. */
#pragma once

#include <stdatomic.h>

#include "base/units.h"

/* Frame times from 1 ns to 68 s, each within 0.2%. */
#define STATS_OCTAVE_BITS 8
#define STATS_BUCKETS (29 << STATS_OCTAVE_BITS)

/* All zero is empty. */
struct stats {
    _Atomic uint64_t
        untimed; /* frames that count in no rate: a window's first, a paused one, a side window's */
    _Atomic uint64_t real_ns;
    _Atomic uint64_t game_ns;
    /* These are about the latest frame that was timed. */
    _Atomic int64_t last_end_ns;
    _Atomic int64_t last_pace_ns;
    _Atomic uint32_t buckets[STATS_BUCKETS];
};

struct stats_summary {
    uint64_t frames;
    /* These are 0 until some window has shown two frames. */
    double fps_avg;   /* frames over time */
    double fps_low_1; /* the inverse of the 99th percentile frame time */
    double speed;     /* game time over real time */
};

/* Adds a frame that ended `now`. `previous_ns` is the length of its window's frame before. The
 * figures are for the busiest window. So if a window that is twice as quick drew meanwhile, this
 * frame is untimed, and this returns false. A window's pace is the shorter of its last two frames,
 * so that its hitches still count. */
bool stats_add(struct stats *stats, struct real_time now, int64_t real_ns, int64_t game_ns,
               int64_t previous_ns);
struct stats_summary stats_summarize(const struct stats *stats);
