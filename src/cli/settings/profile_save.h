/* Writes a game's settings into the profile, and leaves every other byte of it as it was. */
#pragma once

#include "cli/settings/game_names.h"
#include "cli/settings/profile.h"

struct setting {
    const struct option_spec *spec;
    const char *value;
};

/* Returns the profile's text, as a new string, with the setting in the game's most specific
 * section. A section is added if the game has none. */
char *profile_with_setting(const struct profile *profile, const struct game_names *names,
                           struct setting setting);

/* Writes the settings into the user's profile in one step. Says what it did, or why it could
 * not. */
bool profile_save(const struct game_names *names, const struct setting *settings, int count);
