/* What a game goes by in the profile, and which sections are therefore its own. */
#ifndef TICKWARP_CLI_PROFILE_NAMES_H
#define TICKWARP_CLI_PROFILE_NAMES_H

#include "cli/games.h"
#include "ipc/page_launch.h"

#define NAMES_MAX 32

struct game_names {
    char app_id[PAGE_APP_ID_MAX];    /* Steam's; may be empty */
    const char *programs[NAMES_MAX]; /* paths, from the outermost wrapper on */
    int count;
};

/* From a launch's words, which must stay, and from Steam's variables. */
void names_of_command(struct game_names *names, char *const *words);

/* As its launcher found them; or, if it has none, from its process. */
void names_of_game(struct game_names *names, const struct game *game);

/* Leaves them in the page, for names_of_game. */
void names_publish(const struct game_names *names, struct page *page);

/* The innermost program, without its directory. */
const char *names_program(const struct game_names *names);

/* 0 for the defaults, negative for another game's section, and otherwise the higher the more
 * particular. */
int names_rank(const struct game_names *names, const char *section);

#endif
