/* A display of our own, for when there is none. */
#ifndef TICKWARP_CLI_DESKTOP_XVFB_H
#define TICKWARP_CLI_DESKTOP_XVFB_H

#include <stdbool.h>

/* Starts Xvfb and sets DISPLAY. Returns false, having said why, on failure. The server ends with
 * us, however we end. */
bool xvfb_start(void);

/* Ends it now, if it was started. */
void xvfb_stop(void);

#endif
