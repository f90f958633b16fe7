/* Reduces a run's frames to what a plot of frame time over time can show. */
#pragma once

#include "analysis/frames/figures.h"

/* Both keep every unpaused frame if `room`, which is at least 2, allows. Otherwise they keep the
 * shortest and the longest of each group of frames, so that no spike is hidden. They return the
 * count. */
size_t plot_thin_frames(const struct frames *frames, struct point *out, size_t room);
size_t plot_thin_points(const struct point *points, size_t count, struct point *out, size_t room);

/* The same for the animation errors, of which the frames have `count`. */
size_t plot_thin_errors(const struct frames *frames, size_t count, struct point *out, size_t room);

/* Finds the first `room` stretches of frames that have no animation error. Returns their count. */
size_t plot_find_error_gaps(const struct frames *frames, struct point *out, size_t room);

/* Finds the first `room` pauses, and returns their count. Paused frames in a row, as when the game
 * is stepped, are one pause. */
size_t plot_find_pauses(const struct frames *frames, struct point *out, size_t room);

/* A time axis that is divided evenly into columns of text. */
struct plot_axis {
    double from_s;
    double to_s;
    int columns;
};

/* Gives each column the length of its longest frame. */
void plot_fill_columns(struct plot_axis axis, const struct point *points, size_t count,
                       double *column_ms);

/* Gives each column the size of its largest error, or NAN. Returns the largest of all. */
double plot_fill_error_columns(struct plot_axis axis, const struct point *errors, size_t count,
                               double *column_ms);

/* Sets the flag of each column in which one of these frames or pauses lies. */
void plot_mark_columns(struct plot_axis axis, const struct point *points, size_t count,
                       bool *is_marked);
