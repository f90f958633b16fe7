/* Starts a virtual X display, for the demo and the probe on a machine that has none. */
#pragma once

#include <stdbool.h>

/* Starts Xvfb and sets DISPLAY. Returns false, having said why, on failure. The server ends with
 * this process, however that ends. */
bool xvfb_start(void);

/* Ends the server now, if it was started. */
void xvfb_stop(void);
