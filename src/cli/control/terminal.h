/* Having the terminal's whole screen and single keys, and giving both back. */
#ifndef TICKWARP_CLI_CONTROL_TERMINAL_H
#define TICKWARP_CLI_CONTROL_TERMINAL_H

#include <stdbool.h>

enum {
    KEY_NONE = 0,
    KEY_UP = 256,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_GONE, /* the terminal is */
};

/* Returns false if stdin and stdout are not one. Ctrl-Z gives it back until we are continued. */
bool terminal_take(void);
void terminal_give_back(void);

/* Waits this long for a key; a signal, such as a resize's, ends the wait. */
int terminal_key(int timeout_ms);

#endif
