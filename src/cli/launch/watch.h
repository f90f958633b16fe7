/* The launcher's vigil beside a game: the profile, the battery, the focus, the monitor and hotkeys.
 * It tells the game through the page, and touches the desktop only if an option needs that. */
#ifndef TICKWARP_CLI_LAUNCH_WATCH_H
#define TICKWARP_CLI_LAUNCH_WATCH_H

#include "cli/settings/game_profile.h"

/* Takes the first look, before the game starts. The launch must have a page. */
void watch_prepare(struct page *page, const char *page_name, const struct options *options,
                   struct game_profile *game_profile);

/* Keeps looking, on a thread, until watch_stop. */
void watch_start(void);
void watch_stop(void);

#endif
