/* Reads one log file, of any tool that docs/report.md lists, into runs of frames. */
#ifndef TICKWARP_CLI_LOGS_LOG_H
#define TICKWARP_CLI_LOGS_LOG_H

#include <stdio.h>

#include "cli/logs/runs.h"

struct log {
    struct log_run *runs; /* in order of appearance, except that windows come busiest first */
    size_t run_count;
    struct skipped_rows unreadable;
    char *unreadable_why;     /* what was wrong with the first of them */
    struct skipped_rows idle; /* sound rows, from moments when no game was drawing */
    size_t title_lines;       /* lines above a bare column, which may also be bad rows */
    long cut_line;            /* a last row that was cut short and left out, or 0 */
    bool is_summary;          /* the file is a tool's summary of a log, and so was refused */
};

/* `unit_ms` is the unit of frame times whose column does not say, or 0 to work it out. On success
 * the result is NULL, and the log has at least one run of at least one frame. Otherwise it is a new
 * string that starts with `name` and gives the cause. Call log_free in both cases. */
char *log_read(struct log *log, FILE *file, const char *name, double unit_ms);
void log_free(struct log *log);

#endif
