/* What the command checks in an option's value, beyond what the shim can. Complaints are new
 * strings. */
#ifndef TICKWARP_CLI_SETTINGS_VALUES_H
#define TICKWARP_CLI_SETTINGS_VALUES_H

#include "options/variables.h"

/* The option of this name, in any case and with '_' or ' ' for '-'; or NULL. */
const struct option_spec *values_find_option(const char *name, size_t length);

bool values_accepts(const struct option_spec *spec, const char *value);

/* NULL if the value is good. The user wrote the option as `spelling`. */
char *values_check(const struct option_spec *spec, const char *spelling, const char *value);

bool values_is_path(const struct option_spec *spec);

/* The same check, and for a path that a log can be written there. A good value is replaced by a new
 * string: a path by an absolute one, since the game has another directory. */
char *values_settle(const struct option_spec *spec, const char *spelling, char **value);

#endif
