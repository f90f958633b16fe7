/* The processes that the probe has started, and all that they have started. */
#ifndef TICKWARP_CLI_RUNNER_DESCENDANTS_H
#define TICKWARP_CLI_RUNNER_DESCENDANTS_H

#include <stdbool.h>
#include <sys/types.h>

/* From now on orphans stay in the family. Children that we already have are not part of it. */
void descendants_track(void);

bool descendants_exist(void);

/* Whether any of them has mapped a file whose path holds this. */
bool descendants_have_mapped(const char *part);

/* Kills all but one, which may be 0, and returns when they are dead. */
void descendants_kill(pid_t spared);

#endif
