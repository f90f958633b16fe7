/* Counts frames by their length. The counts are kept in fine bins, which are merged into bars once
 * it is known which runs will be shown together. */
#pragma once

#include <stdint.h>

#include "analysis/frames/frames.h"

/* Each octave, from one power of two ms to the next, is divided evenly into bins. */
#define HISTOGRAM_FIRST_POWER (-14)
#define HISTOGRAM_OCTAVES 42
#define HISTOGRAM_BINS_PER_OCTAVE 64
#define HISTOGRAM_BINS (HISTOGRAM_OCTAVES * HISTOGRAM_BINS_PER_OCTAVE)

struct histogram {
    uint32_t counts[HISTOGRAM_BINS];
};

struct histogram_bars {
    int first_bin;
    int bins_per_bar;
    int count;
};

/* Leaves paused frames out. */
void histogram_count(struct histogram *histogram, const struct frames *frames);

/* The narrowest bars of which at most `most` span these frame times. */
struct histogram_bars histogram_choose_bars(double min_ms, double max_ms, int most);
double histogram_bar_start_ms(struct histogram_bars bars, int bar);
double histogram_bar_frames(const struct histogram *histogram, struct histogram_bars bars, int bar);
