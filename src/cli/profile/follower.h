/* A launch's use of the profile: its values become variables, and later edits overrides. */
#ifndef TICKWARP_CLI_PROFILE_FOLLOWER_H
#define TICKWARP_CLI_PROFILE_FOLLOWER_H

#include <sys/stat.h>

#include "cli/profile/choice.h"

struct follower {
    char *path;
    struct game_names names;
    struct option_set taken; /* the options that flags and variables have set */
    struct choice launched;
    struct choice latest;
    bool is_verbose;
    bool is_edited; /* `latest` is in use */
    struct stat read_as;
    struct stat seen_as;
};

/* Inside another launch: unsets the variables that came from the profile there, which would beat
 * this game's own section. */
void follower_forget_outer(void);

/* Adds the profile's values for these words to the options and the environment, and with `verbose`
 * says where each option is from. Returns false, having said why, if the game must not start. */
bool follower_begin(struct follower *follower, char *const *words, struct options *options);

/* Applies an edit, once the file has been the same at two calls. */
void follower_poll(struct follower *follower, const struct game *game);

#endif
