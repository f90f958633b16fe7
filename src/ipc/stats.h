/* Running frame statistics in constant memory, which several processes may add to at once. */
#ifndef TICKWARP_IPC_STATS_H
#define TICKWARP_IPC_STATS_H

#include <stdatomic.h>
#include <stdint.h>

/* Frame times from 1 ns to 68 s, each within 0.2%. */
#define STATS_OCTAVE_BITS 8
#define STATS_BUCKETS (29 << STATS_OCTAVE_BITS)

/* All zero is empty. */
struct stats {
    _Atomic uint64_t untimed; /* first frames, which have no frame before them */
    _Atomic uint64_t real_ns;
    _Atomic uint64_t game_ns;
    _Atomic uint32_t buckets[STATS_BUCKETS];
};

struct stats_summary {
    uint64_t frames;
    /* These are 0 until some window has shown two frames. */
    double fps_avg;   /* frames over time */
    double fps_low_1; /* the inverse of the 99th percentile frame time */
    double speed;     /* game time over real time */
};

void stats_add(struct stats *stats, int64_t real_ns, int64_t game_ns);
struct stats_summary stats_summarize(const struct stats *stats);

#endif
