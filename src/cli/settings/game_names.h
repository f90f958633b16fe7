/* What a game goes by in the profile, and which sections are therefore its own. */
#ifndef TICKWARP_CLI_SETTINGS_GAME_NAMES_H
#define TICKWARP_CLI_SETTINGS_GAME_NAMES_H

#include "ipc/page_launch.h"

#define NAMES_MAX 32

struct game_names {
    char app_id[PAGE_APP_ID_MAX];    /* Steam's; may be empty */
    const char *programs[NAMES_MAX]; /* paths, from the outermost wrapper on */
    int count;
};

/* From a launch's words, which must stay, and from Steam's variables. */
void game_names_from_command(struct game_names *names, char *const *words);

/* Keeps the id, if it is a valid one and the game has none yet. It may be NULL. */
void game_names_offer_app_id(struct game_names *names, const char *id);

/* The innermost program, without its directory. */
const char *game_names_program(const struct game_names *names);

/* 0 for the defaults, negative for another game's section, and otherwise the higher the more
 * particular. */
int game_names_rank(const struct game_names *names, const char *section);

#endif
