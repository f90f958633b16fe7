/* What the report shows of each run. A summary is small however long its log was, so that only one
 * log at a time is in memory. */
#ifndef TICKWARP_CLI_REPORT_SUMMARIES_H
#define TICKWARP_CLI_REPORT_SUMMARIES_H

#include "analysis/frames/histogram.h"
#include "analysis/frames/plot.h"
#include "cli/logs/log.h"
#include "cli/report/request.h"

/* The most points that one run keeps, and also the most that a page shows of all its runs. */
#define POINTS_MAX 60000
#define PAUSES_MAX 1000
#define NOTES_MAX 16
#define LABEL_MAX 8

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

/* Starts as all zero. */
struct summaries {
    struct run_summary **list;
    size_t count;
    bool was_summary_file; /* the file added last is another tool's summary, and not a log */
};

/* Both add the runs of one log, and keep a pointer to `file`. They return NULL, or a new string
 * that says why the log gave no run. */
char *summaries_add_file(struct summaries *summaries, const char *file,
                         const struct request *request);
char *summaries_add_stream(struct summaries *summaries, FILE *in, const char *file,
                           const struct request *request);
void summaries_free(struct summaries *summaries);

/* What a run is called beside others: "A" to "Z", then "AA". The result points into `out`. */
const char *summaries_label(size_t index, char out[LABEL_MAX]);

/* At most `most` bars that span the first `count` runs. */
struct histogram_bars summaries_histogram_bars(const struct summaries *summaries, size_t count,
                                               int most);

#endif
