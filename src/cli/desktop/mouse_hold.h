/* Keeps the mouse from a game that has grabbed the pointer. Nobody can take that grab away, but
 * XInput lets us grab each mouse behind the pointer, which then moves it no more. Our grabs end
 * with our connection. */
#pragma once

#include "cli/desktop/desktop.h"

#define MOUSE_HOLD_MAX 32

/* All zero holds nothing. */
struct mouse_hold {
    uint16_t devices[MOUSE_HOLD_MAX];
    int count;
};

/* It does nothing unless another client has grabbed the pointer. Returns false if it has to be
 * tried again, because a button is down whose release the game must not miss. The connection must
 * be listening to the keyboard. */
bool mouse_hold_begin(struct mouse_hold *hold, const struct desktop *desktop);

void mouse_hold_end(struct mouse_hold *hold, const struct desktop *desktop);
