/* Reads one log file, of any tool that docs/report.md lists, into runs of frames. */
#pragma once

#include <stdio.h>

#include "cli/logs/runs.h"

/* `unit_ms` is the unit of frame times whose column does not say, or 0 to work it out. On success
 * the result is NULL, and the log has at least one run of at least one frame. Otherwise it is a new
 * string that starts with `name` and gives the cause. Call log_free in both cases. */
char *log_read(struct log *log, FILE *file, const char *name, double unit_ms);
void log_free(struct log *log);
