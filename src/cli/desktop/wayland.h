/* Asks a Wayland compositor for the refresh rates of its monitors. */
#pragma once

#include <stdint.h>

/* Returns the rate that is nearest to the estimate, or the highest if the estimate is 0, in
 * microhertz. Returns the estimate itself if no rate is near it, or if there is no compositor. */
uint32_t wayland_refresh(uint32_t estimate_uhz);
