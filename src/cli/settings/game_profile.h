/* A launch's use of the profile: its values become variables, and later edits overrides. */
#ifndef TICKWARP_CLI_SETTINGS_GAME_PROFILE_H
#define TICKWARP_CLI_SETTINGS_GAME_PROFILE_H

#include <sys/stat.h>

#include "cli/settings/profile_values.h"

struct game_profile {
    char *path;
    struct game_names names;
    struct option_set taken; /* the options that flags and variables have set */
    struct profile_values launched;
    struct profile_values latest;
    bool is_verbose;
    bool is_edited; /* `latest` is in use */
    struct stat read_as;
    struct stat seen_as;
};

/* Inside another launch: unsets the variables that came from the profile there, which would beat
 * this game's own section. */
void game_profile_forget_outer(void);

/* Adds the profile's values for these words to the options and the environment, and with `verbose`
 * says where each option is from. Returns false, having said why, if the game must not start. */
bool game_profile_apply(struct game_profile *game_profile, char *const *words,
                        struct options *options);

#endif
