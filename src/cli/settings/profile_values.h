/* Picks the values that apply to one game out of the profile. */
#pragma once

#include "cli/settings/game_names.h"
#include "cli/settings/profile.h"

/* Both arrays are indexed by option, and hold NULL where the profile has no value. */
struct profile_values {
    char *values[OPTION_COUNT];
    char *origins[OPTION_COUNT]; /* the file, line and section */
};

/* Reads the file, and says what is wrong with the game's values, or with `warns` all that is wrong.
 * It leaves out the options in `taken`. Returns false if the game's values are in doubt. Call
 * profile_values_free in both cases. */
bool profile_values_read(struct profile_values *chosen, const char *path,
                         const struct game_names *names, struct option_set taken, bool warns);
void profile_values_free(struct profile_values *chosen);

/* Checks and settles the value of one ENTRY_SETTING as a launch would, and as values_settle does.
 * It leaves `out` alone if the entry turns the option off. */
char *profile_values_settle(const struct entry *entry, char **out);
