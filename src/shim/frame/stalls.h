/* `load` and `hitch`, which make a frame take longer. Their time counts as the game's own work. */
#pragma once

#include "options/options.h"

/* Sleeps for as long as those options say, and returns the time after that. */
struct real_time stalls_apply(const struct options *options, struct real_time now);
