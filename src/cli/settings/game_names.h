/* The names that a game goes by in the profile, which decide the sections that apply to it. */
#pragma once

#include "ipc/page_launch.h"

#define NAMES_MAX 32

struct game_names {
    char app_id[PAGE_APP_ID_MAX];    /* Steam's id, which may be empty */
    const char *programs[NAMES_MAX]; /* paths, from the outermost wrapper on */
    int count;
    char presenter[PAGE_NAME_MAX]; /* the process that draws; empty until one has */
};

/* Finds the names in a launch's words and in Steam's variables. The words must stay valid. */
void game_names_from_command(struct game_names *names, char *const *words);

/* Keeps the id, if it is a valid one and the game has none yet. It may be NULL. */
void game_names_offer_app_id(struct game_names *names, const char *id);

/* Returns the innermost program, without its directory. */
const char *game_names_program(const struct game_names *names);

/* Records which process draws, and makes the innermost program the game. What followed the
 * presenter on the command line were arguments, except for an interpreter's script. */
void game_names_settle(struct game_names *names, const char *presenter);

/* Returns the name to show: the presenter's, unless that is an interpreter or is not known. */
const char *game_names_title(const struct game_names *names);

/* Returns how well a section fits the game: negative for another game's, 0 for the defaults, and
 * otherwise higher the more specific the section is. */
int game_names_rank(const struct game_names *names, const char *section);
