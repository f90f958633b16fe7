/* The plain clock mode, in which game time runs at the speed that `speed` sets. */
#ifndef TICKWARP_SHIM_TIME_MODE_SCALED_H
#define TICKWARP_SHIM_TIME_MODE_SCALED_H

#include "shim/time/mode.h"

extern const struct clock_mode mode_scaled;

#endif
