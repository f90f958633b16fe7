/* Plays an input script at every rate, and finds whether the game's physics depend on the rate. */
#pragma once

#include "cli/probe/request.h"
#include "cli/probe/result.h"
#include "cli/runner/runner.h"

/* The result must hold what the probe has found without input. */
void physics_play(const struct probe_request *request, struct runner *runner,
                  struct result *result);
