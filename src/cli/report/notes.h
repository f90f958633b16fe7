/* The notes that tell a reader how far to trust a run's figures. Every view shows the same ones. */
#pragma once

#include "cli/report/summaries.h"

void notes_about_run(struct run_summary *summary, const struct log_run *run);

/* How many of a file's runs have no figures, for each reason. */
struct runs_left_out {
    size_t outside_range; /* of --from and --to */
    size_t all_paused;
};

/* Adds the notes about a whole file to its first run. */
void notes_about_file(struct run_summary *summary, const struct log *log,
                      struct runs_left_out left_out);
