/* Takes over the terminal, to draw on its whole screen and read single keys, and gives it back. */
#pragma once

#include <stdbool.h>

enum {
    KEY_NONE = 0,
    KEY_UP = 256,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_GONE, /* The terminal has closed. */
};

/* Returns false unless stdin and stdout are terminals. Ctrl-Z gives the terminal back until this
 * process is continued. */
bool terminal_take(void);
void terminal_give_back(void);

/* Waits this long for a key. A signal, such as that of a resize, ends the wait. */
int terminal_key(int timeout_ms);
