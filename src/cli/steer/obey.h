/* Carrying orders out on a game: all of them, or none. Complaints are new strings. */
#ifndef TICKWARP_CLI_STEER_OBEY_H
#define TICKWARP_CLI_STEER_OBEY_H

#include "cli/games.h"
#include "cli/steer/orders.h"

/* Returns NULL, with the serial as from remote_commit; or why nothing was changed. */
char *obey(const struct game *game, const struct orders *orders, uint32_t *serial);

/* The same for a single word. */
char *obey_word(const struct game *game, const char *word);

#endif
