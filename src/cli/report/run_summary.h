/* What the report shows of one run. */
#pragma once

#include <glib.h>

#include "analysis/frames/histogram.h"
#include "analysis/frames/plot.h"
#include "cli/logs/runs.h"

/* The most points that one run keeps, and also the most that a page shows of all its runs. */
#define POINTS_MAX 60000
#define ERRORS_MAX 12000
#define PAUSES_MAX 1000

struct run_summary {
    const char *file;
    char *label; /* what it is called beside others: "A" to "Z", then "AA" */
    const struct run_summary *reference; /* the run that it is compared with, or NULL */
    char *name;                          /* the file, and which of its runs this is */
    char source[SOURCE_PARTS][SOURCE_TEXT_MAX];
    double window; /* its number in tickwarp's log, or 0 */
    enum tool tool;
    bool is_sampled;
    double interval_ms; /* between samples; NAN if the log has every frame */
    size_t idle_rows;   /* these two count the rows of the whole file */
    size_t unreadable_rows;
    GPtrArray *notes;

    struct figures figures;
    double timed_frames; /* figures.frames, less a window's partial first frame */
    double from_s;
    double to_s;
    struct point *points;
    size_t point_count;
    struct point *pauses;
    size_t pause_count;
    struct point *errors; /* of animation */
    size_t error_count;
    struct point *error_gaps;
    size_t error_gap_count;
    struct histogram histogram;
    struct run_setting *settings; /* the first is in force at from_s */
    size_t setting_count;
};
