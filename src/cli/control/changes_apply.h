/* Carrying orders out on a game: all of them, or none. Complaints are new strings. */
#ifndef TICKWARP_CLI_CONTROL_CHANGES_APPLY_H
#define TICKWARP_CLI_CONTROL_CHANGES_APPLY_H

#include "cli/control/changes.h"
#include "cli/control/games.h"

/* Returns NULL, with the serial as from live_options_commit; or why nothing was changed. */
char *changes_apply(const struct game *game, const struct changes *changes, uint32_t *serial);

/* The same for a single word. */
char *changes_apply_word(const struct game *game, const char *word);

#endif
