/* Building a log's runs, row by row. */
#ifndef TICKWARP_CLI_LOGS_RUNS_H
#define TICKWARP_CLI_LOGS_RUNS_H

#include "cli/logs/log.h"

/* NAN for what the log lacks. */
struct row {
    struct frame_parts parts;
    double fps;
    double clock;
};

/* Adds one. Returns NULL if there are too many. */
struct log_run *runs_begin(struct log *log, const struct layout *layout, long line);

/* The run of the row's program and swap chain, which is begun if need be. */
struct log_run *runs_find(struct log *log, const struct layout *layout, const struct cells *cells,
                          long line);

/* Whether run_add will look at the row's fps. */
bool run_wants_fps(const struct log_run *run);

void run_add(struct log_run *run, const struct row *row);

/* Settles its units, and how its rows cover its time. Returns NULL, or why that cannot be done. */
const char *run_finish(struct log_run *run, double unit_ms, bool guessed_mark);

#endif
