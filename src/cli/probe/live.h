/* Probes a game that is already running under tickwarp. */
#pragma once

#include "cli/probe/request.h"
#include "cli/probe/result.h"

/* Returns 0 if there is a result, even the result that the game failed. Otherwise it says why not,
 * and returns an exit status. */
int live_run(const struct probe_request *request, struct result *result);
