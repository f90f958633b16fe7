/* The notes that tell a reader how far to trust a run's figures. Every view shows the same ones. */
#ifndef TICKWARP_CLI_REPORT_NOTES_H
#define TICKWARP_CLI_REPORT_NOTES_H

#include "cli/report/summaries.h"

void notes_about_run(struct run_summary *summary, const struct log_run *run);

/* Adds the notes about a whole file to its first run. `left_out` is the number of its runs that
 * had no frame between --from and --to. */
void notes_about_file(struct run_summary *summary, const struct log *log, size_t left_out);

#endif
