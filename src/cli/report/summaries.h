/* Reads logs into a list of what the report shows of each run. A summary is small however long its
 * log was, so that only one log at a time is in memory. */
#pragma once

#include <stdio.h>

#include "cli/report/request.h"
#include "cli/report/run_summary.h"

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
