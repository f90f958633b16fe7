/* The probe of a game that it starts itself: a first run to find the scene and the limit, a control
 * run, and then one run at each rate; or, if runs do not repeat, one with all rates. */
#ifndef TICKWARP_CLI_PROBE_COMPARISON_H
#define TICKWARP_CLI_PROBE_COMPARISON_H

#include "cli/probe/request.h"
#include "cli/probe/result.h"

/* Returns 0 if there is a result, even that the game failed; else, having said why, a status. */
int comparison_run(const struct probe_request *request, struct result *result);

#endif
