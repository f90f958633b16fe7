/* What the report shows of each run. A summary is small however long its log was, so that only one
 * log at a time is in memory. */
#pragma once

#include "analysis/frames/histogram.h"
#include "analysis/frames/plot.h"
#include "cli/logs/log.h"

/* The most points that one run keeps, and also the most that a page shows of all its runs. */
#define POINTS_MAX 60000
#define PAUSES_MAX 1000
#define NOTES_MAX 16

struct run_summary {
    const char *file;
    char *name; /* the file, and which of its runs this is */
    char source[SOURCE_PARTS][SOURCE_TEXT_MAX];
    double window; /* its number in tickwarp's log, or 0 */
    size_t place;  /* among the runs of its file, from 0 */
    enum tool tool;
    bool is_sampled;
    double interval_ms; /* between samples; NAN if the log has every frame */
    size_t idle_rows;   /* these two count the rows of the whole file */
    size_t unreadable_rows;
    char *notes[NOTES_MAX];
    int note_count;

    struct figures figures;
    double from_s;
    double to_s;
    struct point *points;
    size_t point_count;
    struct point *pauses;
    size_t pause_count;
    struct histogram histogram;
    struct run_setting *settings; /* the first is in force at from_s */
    size_t setting_count;
};
