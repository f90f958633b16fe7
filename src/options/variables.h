/* Reads options from environment variables. Nothing here allocates. */
#pragma once

#include "options/table.h"

/* This variable is no option. It tells a launch's processes the name of their shared page. */
#define PAGE_VARIABLE OPTION_PREFIX "PAGE"

enum variable_result {
    VARIABLE_FINE, /* It was applied, or it is empty, or it is not one of ours. */
    VARIABLE_BAD,
    VARIABLE_UNKNOWN,
};

/* Applies one "NAME=value" of the environment. Unless that is fine, `why` holds the message. */
enum variable_result options_apply_variable(struct options *options, const char *entry, char *why,
                                            size_t size);
