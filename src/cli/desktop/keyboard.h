/* Listens to the keyboard without grabbing it. XInput's raw events arrive whoever has the focus or
 * a grab, and take nothing away from the game or from another launch. */
#pragma once

#include "cli/desktop/desktop.h"
#include "cli/settings/key_combo.h"

#define KEYCODES 256

/* A keyboard that is all zero is not listening. */
struct keyboard {
    xcb_connection_t *x;
    uint8_t opcode;
    xcb_get_keyboard_mapping_reply_t *map;
    bool is_down[KEYCODES];
};

/* Learns which key is which, without listening. */
void keyboard_read_map(struct keyboard *keyboard, const struct desktop *desktop);

/* Returns false if the server lacks XInput 2.1. */
bool keyboard_listen(struct keyboard *keyboard, const struct desktop *desktop);

/* Accepts any event of the connection. Returns the keycode that the event pressed, or 0. */
int keyboard_handle_event(struct keyboard *keyboard, const xcb_generic_event_t *event);

bool keyboard_has_keysym(const struct keyboard *keyboard, int keycode, uint32_t keysym);

/* These return a key's plain symbol, and the key that has a symbol, with or without Shift. Both
 * return 0 if there is none. */
uint32_t keyboard_keysym(const struct keyboard *keyboard, int keycode);
int keyboard_keycode(const struct keyboard *keyboard, uint32_t keysym);

/* Returns the index of the combination that this key makes with the modifiers that are down, or -1.
 * Players hold modifiers to run or crouch, so extra ones are allowed, and the combination that
 * names the most of them wins. */
int keyboard_match(const struct keyboard *keyboard, int keycode, const struct key_combo *combos,
                   int count);

/* Asks the server which of the keys that were heard going down are still down. */
void keyboard_query(const struct keyboard *keyboard, bool is_down[KEYCODES]);
