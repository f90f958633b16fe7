/* The refresh rate of a game's monitor, in microhertz; 0 if it cannot be known. */
#ifndef TICKWARP_CLI_DESKTOP_MONITOR_H
#define TICKWARP_CLI_DESKTOP_MONITOR_H

#include "cli/desktop/desktop.h"

#define MONITOR_UNKNOWN "neither RandR nor Wayland gives one for this display"

/* Of the monitor that shows most of the desktop's window; before there is one, of the primary. */
uint32_t monitor_refresh(const struct desktop *desktop);

#endif
