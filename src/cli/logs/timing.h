/* Works out what only a whole run can show: the units of its frame times and of its clock, and
 * whether it has every frame or only samples. */
#pragma once

#include "cli/logs/runs.h"

/* Converts the run's frames to ms. `given_unit_ms` is the user's choice of unit, or 0.
 * `is_mark_assumed` says that no number showed which mark is decimal. Returns NULL, or a constant
 * string that says why the unit cannot be known. */
const char *timing_settle(struct log_run *run, double given_unit_ms, bool is_mark_assumed);
