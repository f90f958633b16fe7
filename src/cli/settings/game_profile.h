/* Applies the profile to one launch, by turning its values for the game into variables.
 * launch/profile_reload.h applies later edits. */
#pragma once

#include <sys/stat.h>

#include "cli/settings/profile_values.h"

struct game_profile {
    char *path;
    struct game_names names;
    struct option_set taken; /* the options that flags and variables have set */
    struct profile_values launched;
    char *latest[OPTION_COUNT]; /* values that a reload has changed, or NULL */
    bool is_verbose;
    struct stat read_as; /* the file when it was last read */
    struct stat seen_as; /* the file at the last poll */
    pid_t presenter;     /* the process whose name is in `names`, as the page knows it */
};

/* In a launch inside another, this unsets the variables that the outer one took from the profile,
 * because they would beat this game's own section. */
void game_profile_forget_outer(void);

/* Adds the profile's values for this command line to the options and the environment. With
 * `verbose` it says where each option came from. Returns false, having said why, if the game must
 * not start. */
bool game_profile_apply(struct game_profile *game_profile, char *const *words,
                        struct options *options);
