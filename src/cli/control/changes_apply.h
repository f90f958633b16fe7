/* Applies changes to a running game: either all of them, or none. */
#pragma once

#include "cli/control/changes.h"
#include "cli/control/games.h"

/* Returns NULL and sets `serial` as live_options_commit does, or returns why nothing was changed,
 * as a new string. */
char *changes_apply(const struct game *game, const struct changes *changes, uint32_t *serial);

/* Parses one word and applies it. It returns the same as changes_apply. */
char *changes_apply_word(const struct game *game, const char *word);
