/* A launch runs a game under the shim, and makes the page that the two share with the launcher. */
#pragma once

#include "cli/settings/game_profile.h"

struct launch {
    struct options options;            /* The caller sets these, as flags_collect gave them. */
    struct game_profile *game_profile; /* The caller sets this too, or leaves it NULL. */
    const char *program;
    struct page *page; /* NULL if none could be made */
    bool left_running; /* Some processes of the launch have outlived the first. */
    char page_name[SHM_NAME_MAX];
};

/* Takes and returns the same as child_start. After success, call launch_wait. */
int launch_start(struct launch *launch, char *const *words, int output);

/* Waits for the game, cleans up, and returns its wait status. The page stays readable. */
int launch_wait(struct launch *launch);

/* These are the parts of those two, for a caller that has more to do in between. launch_prepare
 * sets up the environment and the page, and returns false, having said why, on failure. If
 * launch_run fails, it cleans up by itself. */
bool launch_prepare(struct launch *launch, char *const *words);
int launch_run(struct launch *launch, char *const *words, int output);
void launch_finish(struct launch *launch);
