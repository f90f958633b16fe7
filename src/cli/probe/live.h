/* The probe of a game that is running. */
#ifndef TICKWARP_CLI_PROBE_LIVE_H
#define TICKWARP_CLI_PROBE_LIVE_H

#include "cli/probe/request.h"
#include "cli/probe/result.h"

/* Returns 0 if there is a result, even that the game failed; else, having said why, a status. */
int live_run(const struct probe_request *request, struct result *result);

#endif
