/* The two ways to probe a game. Each returns 0 if there is a result, even the result that the game
 * failed. Otherwise it says why not, and returns an exit status. */
#pragma once

#include "cli/probe/request.h"
#include "cli/probe/result.h"

/* Starts the game several times. A first run finds the scene and the game's own limit, and a
 * control run shows whether the game repeats itself. If it does, one run follows at each rate. If
 * not, a single run interleaves all the rates. */
int comparison_run(const struct probe_request *request, struct result *result);

/* Probes a game that is already running under tickwarp. */
int live_run(const struct probe_request *request, struct result *result);
