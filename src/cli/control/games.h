/* Finds the user's running games. A game is a launch in which a process that has drawn is alive. */
#pragma once

#include <sys/types.h>

#include "ipc/page_launch.h"

#define GAMES_MAX 64

struct game {
    struct page *page;
    char page_name[SHM_NAME_MAX];
    pid_t pid; /* of the process that draws */
    char name[PAGE_NAME_MAX];
};

struct games {
    struct game list[GAMES_MAX]; /* by rising pid */
    int count;
    pid_t wanted; /* the pid that games_find was given */
    int refused;  /* pages that are in use, but damaged or of another version */
};

/* Finds every game or, if `pid` is not 0, the one whose launch has that process. It also removes
 * the pages of dead games. */
void games_find(struct games *games, pid_t pid);
void games_close(struct games *games);

/* Tells the user of refused pages, if there are any. */
void games_say_refused(const struct games *games);

/* Returns false, having said why, unless games_find finds exactly one game. */
bool games_pick(struct game *game, pid_t pid);

/* Fills in the pid and the name, from the page and its name. Returns false if no process that has
 * drawn is alive. */
bool game_identify(struct game *game);
