/* The notes that tell a reader how far to trust a run's figures. Every view shows the same ones. */
#pragma once

#include "cli/report/run_summary.h"

#define NOTE_ANIMATION_ERROR                                                                       \
    "Animation error is the time by which the game moved for a frame, less the frame's real time."

/* Why a log that has game_dt gives no animation error, or NULL. */
const char *notes_why_no_animation_error(const struct figures *figures);

void notes_about_run(struct run_summary *summary, const struct log_run *run);

/* Adds the notes about a whole file to its first run. The counts are of runs that have no figures,
 * because they lie outside --from and --to or because all their frames are paused. */
void notes_about_file(struct run_summary *summary, const struct log *log, size_t outside_range,
                      size_t all_paused);
