/* Checks an option's value further than the shim can: the names of keys, and whether a log can be
 * written. */
#pragma once

#include "options/variables.h"

/* Returns the option of this name, or NULL. The name may be in any case, with '_' or ' ' for
 * '-'. */
const struct option_spec *values_find_option(const char *name, size_t length);

bool values_accepts(const struct option_spec *spec, const char *value);

/* Returns NULL if the value is good, and otherwise why not, as a new string. `spelling` is the
 * option's name as the user wrote it. */
char *values_check(const struct option_spec *spec, const char *spelling, const char *value);

bool values_is_path(const struct option_spec *spec);

/* Whether nothing is at this path, and its name has no ending that would mark it as a file's. */
bool values_may_mean_directory(const char *path);

/* Checks as values_check does, and also that a log can be written at a path. A good value is copied
 * to `out` as a new string. A path becomes absolute, since the game may have another working
 * directory. */
char *values_settle(const struct option_spec *spec, const char *spelling, const char *value,
                    char **out);
