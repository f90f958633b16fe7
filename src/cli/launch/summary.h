/* Prints the closing line of a launch. */
#pragma once

#include "cli/launch/launch.h"

/* Prints the figures, or else the likely reason why no frame was seen. `status` is the game's wait
 * status. */
void summary_say(const struct launch *launch, int status);

/* Returns what kept the shim out of a program of the launch, as a new string, or NULL. */
char *summary_obstacle(const char *program, const struct page *page);
