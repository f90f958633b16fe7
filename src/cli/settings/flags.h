/* Reads options from a command line. Each flag is passed on as the variable of the same name. */
#pragma once

#include <stdbool.h>

#include "options/variables.h"

typedef bool word_test(const char *word);

/* Takes the rate or the option at (*words)[0], with its value, and moves past it. Returns false,
 * having said why, if it is unknown or bad. --help ends the process. `own_flag` serves only for
 * suggestions. A word that `is_subcommand` accepts is never taken for a bad value; that function
 * may be NULL. */
bool flags_take(char ***words, const char *own_flag, word_test *is_subcommand);
void flags_print_help(void);

/* Whether a word has the form NAME=VALUE, and is not the name of a program. */
bool flags_is_assignment(const char *word);

/* Sets a variable for each such word at the start, as env does, and returns the words that are
 * left. A NAME that is an option's, as in fps=60, sets that option. Returns NULL, having said why,
 * if its value is bad. */
char **flags_take_assignments(char **words);

/* Whether a word is meant as the short form of --fps, as in "tickwarp 60 game". */
bool flags_is_rate(const char *word);
bool flags_has_set(const struct option_spec *spec);

/* flags_collect reads the options back from the environment. flags_settle_paths checks that logs
 * can be written where the options say, and makes those paths absolute. Both return false, having
 * said why, if an option is bad. */
bool flags_collect(struct options *options);
bool flags_settle_paths(struct options *options);
