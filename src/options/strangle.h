/* Reads libstrangle's variables, so that launch options written for it keep working. */
#pragma once

#include "options/table.h"

/* Applies one "NAME=value" if it is one of them, unless our own variable has set that option.
 * Returns false, with the message in `why`, if its value is bad. */
bool strangle_apply_variable(struct options *options, const char *entry, char *why, size_t size);

/* Returns the name of libstrangle's variable for one of our options, or NULL. */
const char *strangle_variable(const struct option_spec *spec);
