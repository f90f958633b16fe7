/* Reads logs into a list of what the report shows of each run. A summary is small however long its
 * log was, so that only one log at a time is in memory. */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "analysis/frames/histogram.h"
#include "analysis/frames/plot.h"
#include "cli/logs/runs.h"
#include "cli/report/request.h"

/* The most points that one run keeps, and also the most that a page shows of all its runs. */
#define POINTS_MAX 60000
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
    struct histogram histogram;
    struct run_setting *settings; /* the first is in force at from_s */
    size_t setting_count;
};

/* Starts as all zero. */
struct summaries {
    struct run_summary **list;
    size_t count;
    bool was_summary_file; /* the file added last is another tool's summary, and not a log */
};

/* Adds the runs of one log, and keeps a pointer to `file`. Returns NULL, or a new string that says
 * why the log gave no run. */
char *summaries_add_stream(struct summaries *summaries, FILE *in, const char *file,
                           const struct request *request);
void summaries_free(struct summaries *summaries);

/* At most `most` bars that span the first `count` runs. */
struct histogram_bars summaries_histogram_bars(const struct summaries *summaries, size_t count,
                                               int most);
