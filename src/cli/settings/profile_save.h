/* Writing a game's settings into the profile, and leaving every other byte of it as it was. */
#ifndef TICKWARP_CLI_SETTINGS_PROFILE_SAVE_H
#define TICKWARP_CLI_SETTINGS_PROFILE_SAVE_H

#include "cli/settings/game_names.h"
#include "cli/settings/profile.h"

struct setting {
    const char *name;
    const char *value;
};

/* The profile's text with the setting in the game's most particular section, which is added if
 * there is none; as a new string. */
char *profile_with_setting(const struct profile *profile, const struct game_names *names,
                           struct setting setting);

/* Does that to the user's file, in one step. Says what it did, or why it could not. */
bool profile_save(const struct game_names *names, const struct setting *settings, int count);

#endif
