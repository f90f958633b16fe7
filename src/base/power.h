/* Whether the machine runs on its battery. */
#pragma once

#include <stdbool.h>

/* A mouse's or a gamepad's battery does not count. Allocates, and may take some milliseconds. */
bool power_is_on_battery(void);
