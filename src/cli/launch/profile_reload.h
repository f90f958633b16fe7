/* Applies the profile to a running game again: when the file is edited, and when a new process
 * begins to draw, whose name may have a section of its own. */
#pragma once

#include "cli/control/games.h"
#include "cli/settings/game_profile.h"

/* An edit is applied once the file has been the same at two calls, so that a file which an editor
 * has only half written is not read. */
void profile_reload_poll(struct game_profile *game_profile, struct game *game);
