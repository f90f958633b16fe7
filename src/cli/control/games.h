/* Finding the user's running games: the launches in which a process that has drawn is alive. */
#ifndef TICKWARP_CLI_CONTROL_GAMES_H
#define TICKWARP_CLI_CONTROL_GAMES_H

#include <sys/types.h>

#include "ipc/page_guard.h"
#include "ipc/page_launch.h"

#define GAMES_MAX PAGE_GUARDS

struct game {
    struct page *page;
    char page_name[SHM_NAME_MAX];
    pid_t pid; /* of the process that draws */
    char name[PAGE_NAME_MAX];
};

struct games {
    struct game list[GAMES_MAX]; /* by rising pid */
    int count;
    int refused; /* pages that are in use, but damaged or of another version */
};

/* All of them; or with a `pid` other than 0, the one whose launch has that process. Removes the
 * pages of dead games on its way. */
void games_find(struct games *games, pid_t pid);
void games_close(struct games *games);

/* Mentions refused pages, if there are any. */
void games_say_refused(const struct games *games);

/* Returns false, having said why, unless games_find gives exactly one. */
bool games_pick(struct game *game, pid_t pid);

/* A variable that its process started with, as a new string; or NULL. */
char *game_variable(const struct game *game, const char *name);

#endif
