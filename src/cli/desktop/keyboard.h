/* Hearing keys without grabbing them: XInput's raw events come whoever has the focus or a grab, and
 * take nothing from the game or from another launch. */
#ifndef TICKWARP_CLI_DESKTOP_KEYBOARD_H
#define TICKWARP_CLI_DESKTOP_KEYBOARD_H

#include "cli/desktop/desktop.h"
#include "cli/settings/key_combo.h"

#define KEYCODES 256

/* All zero is not listening. */
struct keyboard {
    xcb_connection_t *x;
    uint8_t opcode;
    xcb_get_keyboard_mapping_reply_t *map;
    bool is_down[KEYCODES];
};

/* Returns false if the server lacks XInput 2.1. */
bool keyboard_listen(struct keyboard *keyboard, const struct desktop *desktop);

/* Takes any event of the connection. Returns the keycode that it has pressed, or 0. */
int keyboard_handle_event(struct keyboard *keyboard, const xcb_generic_event_t *event);

/* Of `count` chords, the one that this key makes with the modifiers that are down; or -1. A Shift
 * too many is let through, since some symbols need it and games use it to run. */
int keyboard_match(const struct keyboard *keyboard, int keycode, const struct key_combo *combos,
                   int count);

bool keyboard_any_down(const struct keyboard *keyboard);

/* Which of the keys that were heard going down the server still has down. */
void keyboard_query(const struct keyboard *keyboard, bool is_down[KEYCODES]);

#endif
