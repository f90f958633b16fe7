/* Keeps chosen keys from a window, by passive grabs on it. They end with our connection. They do
 * not act while the window's owner has grabbed the whole keyboard. */
#pragma once

#include "cli/desktop/keyboard.h"

/* All zero holds no grab. */
struct key_grabs {
    xcb_window_t window;
    /* For each key, bit N is set if it is grabbed while the modifiers N are down. */
    uint16_t modifier_sets[KEYCODES];
};

/* Grabs whatever keyboard_match would take for one of the combinations, and nothing else. It makes
 * no request if nothing has changed. */
void key_grabs_set(struct key_grabs *grabs, const struct keyboard *keyboard, xcb_window_t window,
                   const struct key_combo *combos, int count);

/* A grabbed key takes the whole keyboard with it for as long as it is down. Call this whenever such
 * a key is pressed or repeats, to give the other keys back. */
void key_grabs_release_keyboard(const struct key_grabs *grabs, const struct keyboard *keyboard);
