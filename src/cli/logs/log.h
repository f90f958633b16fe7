/* What has been read from one log file: its runs, and the rows that were left out. */
#pragma once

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
