/* Finding the user's running games. */
#ifndef TICKWARP_CLI_GAMES_H
#define TICKWARP_CLI_GAMES_H

#include <sys/types.h>

#include "os/page.h"

struct game {
    struct page *page;
    pid_t pid; /* of the process that draws */
    char name[64];
};

/* The one game that has drawn a frame, or with a `pid` other than 0 the one whose drawing process
 * or launcher that is. Returns false, having said why, if there is not exactly one. */
bool games_pick(struct game *game, pid_t pid);

#endif
