/* Finds the refresh rate of a game's monitor. */
#pragma once

#include "cli/desktop/desktop.h"

#define MONITOR_UNKNOWN "neither RandR nor Wayland gives one for this display"

/* Returns the rate in microhertz, or 0 if it cannot be known. The monitor is the one that shows
 * most of the game's window, or the primary one before there is a window. */
uint32_t monitor_refresh(const struct desktop *desktop);
