/* Reads logs into a list of their runs' summaries. */
#pragma once

#include <stdio.h>

#include "cli/report/request.h"
#include "cli/report/run_summary.h"

#define LABEL_MAX 8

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
