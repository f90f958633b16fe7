/* The launcher's thread that watches the profile, the battery, the focus, the monitor and the
 * hotkeys while a game runs. It tells the game through the page, and connects to the desktop only
 * if an option needs that. */
#pragma once

#include "cli/settings/game_profile.h"

/* Looks at the battery and the monitor once, before the game starts. `game_profile` may be NULL.
 * The options and the profile must stay valid until watch_stop. */
void watch_prepare(struct page *page, const char *page_name, const struct options *options,
                   struct game_profile *game_profile);

/* These start and stop the thread, and the one that draws over the game. */
void watch_start(void);
void watch_stop(void);
