/* libstrangle's variables, so that launch options written for it keep working. */
#ifndef TICKWARP_OPTIONS_STRANGLE_H
#define TICKWARP_OPTIONS_STRANGLE_H

#include "options/options.h"

/* As options_apply_variable. Ours take precedence, in whatever order they come. */
enum variable_result strangle_apply_variable(struct options *options, const char *entry, char *why,
                                             size_t size);

/* The name of its variable for one of our options, or NULL. */
const char *strangle_variable(const struct option_spec *spec);

#endif
