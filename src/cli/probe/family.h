/* The processes that the probe has started, and all that they have started. */
#ifndef TICKWARP_CLI_PROBE_FAMILY_H
#define TICKWARP_CLI_PROBE_FAMILY_H

#include <stdbool.h>
#include <sys/types.h>

/* From now on orphans stay in the family. Children that we already have are not part of it. */
void family_begin(void);

bool family_lives(void);

/* Whether any of them has mapped a file whose path holds this. */
bool family_maps(const char *part);

/* Kills all but one, which may be 0, and returns when they are dead. */
void family_end(pid_t spared);

#endif
