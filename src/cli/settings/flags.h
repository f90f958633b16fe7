/* The shim's options on a command line. A flag is passed on as the variable of the same name. */
#ifndef TICKWARP_CLI_SETTINGS_FLAGS_H
#define TICKWARP_CLI_SETTINGS_FLAGS_H

#include <stdbool.h>

#include "options/variables.h"

typedef bool word_test(const char *word);

/* Takes the option at (*words)[0], with its value, and moves past it. Returns false, having said
 * why, if it is unknown or bad. `own_flags` ends with NULL and is only for suggestions. */
bool flags_take(char ***words, const char *const *own_flags, word_test *is_subcommand);

/* Whether a word is meant as the short form of --fps, as in "tickwarp 60 game". */
bool flags_is_rate(const char *word);
bool flags_set_rate(const char *word);
bool flags_has_set(const struct option_spec *spec);

/* The first reads the options back from the environment. The second checks that logs can be written
 * where they say, and makes those paths absolute. Both return false, having said why, on a bad one.
 */
bool flags_collect(struct options *options);
bool flags_settle_paths(struct options *options);

#endif
