/* The plain clock mode, in which game time runs at the speed that `speed` sets. */
#pragma once

#include "shim/time/mode.h"

extern const struct clock_mode mode_scaled;
