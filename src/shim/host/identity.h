/* What this process is called, for `only` and `except`. Allocates nothing. */
#pragma once

#include "options/options.h"

bool identity_is_chosen(const struct options *options);

/* Whether this is a Windows program under Wine, or Wine's server. */
bool identity_is_wine(void);
