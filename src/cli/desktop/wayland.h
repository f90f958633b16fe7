/* Asking a Wayland compositor for its monitors' refresh rates. */
#ifndef TICKWARP_CLI_DESKTOP_WAYLAND_H
#define TICKWARP_CLI_DESKTOP_WAYLAND_H

#include <stdint.h>

/* In microhertz: the one nearest to the estimate, or with an estimate of 0 the highest. Returns the
 * estimate if none is near it, or there is no compositor. */
uint32_t wayland_refresh(uint32_t estimate_uhz);

#endif
