/* The shim's options on a command line. A flag is passed on as the variable of the same name. */
#ifndef TICKWARP_CLI_FLAGS_H
#define TICKWARP_CLI_FLAGS_H

#include <stdbool.h>

#include "core/options.h"

/* Takes the option at (*words)[0], with its value, and moves past it. Returns false, having said
 * why, if it is unknown or bad. `own_flags` ends with NULL and is only for suggestions. */
bool flags_take(char ***words, const char *const *own_flags);

/* Whether a word is meant as the short form of --fps, as in "tickwarp 60 game". */
bool flags_is_rate(const char *word);
bool flags_set(const char *name, const char *value);

/* Whether a word names a command, or is reserved for one so that no launch line comes to depend on
 * its being taken for a game. */
bool flags_is_command(const char *word);

/* Reads the options back from the environment and checks them, the log's place included. Returns
 * false, having said why, if one is bad. */
bool flags_collect(struct options *options);

#endif
