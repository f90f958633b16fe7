/* The values that the profile has for one game. */
#ifndef TICKWARP_CLI_PROFILE_CHOICE_H
#define TICKWARP_CLI_PROFILE_CHOICE_H

#include "cli/profile/names.h"
#include "cli/profile/profile.h"

/* By option; NULL where there is none. */
struct choice {
    char *values[OPTION_COUNT];
    char *origins[OPTION_COUNT]; /* the file, line and section */
};

/* Reads the file, and says what is wrong in it. Leaves out the options in `taken`. Returns false if
 * the game's values are in doubt. choice_free follows in both cases. */
bool choice_read(struct choice *choice, const char *path, const struct game_names *names,
                 struct option_set taken);
void choice_free(struct choice *choice);

#endif
