/* One launch: a game under the shim, and the page that they share with us. */
#ifndef TICKWARP_CLI_LAUNCH_LAUNCH_H
#define TICKWARP_CLI_LAUNCH_LAUNCH_H

#include "cli/settings/game_profile.h"

struct launch {
    struct options options;            /* set by the caller, as flags_collect gave them */
    struct game_profile *game_profile; /* likewise; NULL for a launch without the profile */
    const char *program;
    struct page *page; /* NULL if there could be none */
    bool left_running; /* processes of the launch outlive the one that we started */
    char page_name[SHM_NAME_MAX];
};

/* As child_start. After success, call launch_wait. */
int launch_start(struct launch *launch, char *const *words, int output);

/* Waits for the game, cleans up, and returns its status as from waitpid. The page stays readable.
 */
int launch_wait(struct launch *launch);

#endif
