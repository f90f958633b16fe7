/* A run's frames, cut down to what a picture needs. */
#ifndef TICKWARP_ANALYSIS_FRAMES_SHAPE_H
#define TICKWARP_ANALYSIS_FRAMES_SHAPE_H

#include "analysis/frames/figures.h"

/* Both keep all frames if `room` (2 or more) allows. Otherwise they keep the shortest and the
 * longest of each stretch of frames, so that no spike is hidden. They return how many they kept. */
size_t shape_thin(const struct excerpt *excerpt, struct point *out, size_t room);
size_t shape_thin_again(const struct point *points, size_t count, struct point *out, size_t room);

/* Shares the time from `from_s` to `to_s` out among columns, and gives each its longest frame. */
void shape_columns(const struct point *points, size_t count, double from_s, double to_s,
                   double *columns, int column_count);

/* Which of those columns these frames lie in. */
void shape_mark(const struct point *points, size_t count, double from_s, double to_s, bool *columns,
                int column_count);

/* 64 bins from each power of two ms to the next, from 2^-14 to 2^28. */
#define BIN_BITS 6
#define BIN_LEAST_POWER (-14)
#define BINS (42 << BIN_BITS)

struct histogram {
    uint32_t counts[BINS];
};

void shape_count(const struct frames *frames, struct histogram *histogram);

/* Wider bins, the same for any runs that are shown together. */
struct binning {
    int first;
    int width;
    int count;
};

struct binning shape_binning(double min_ms, double max_ms, int most);
double shape_bin_start_ms(struct binning binning, int bin);
double shape_bin_frames(const struct histogram *histogram, struct binning binning, int bin);

#endif
