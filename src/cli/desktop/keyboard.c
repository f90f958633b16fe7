#include "cli/desktop/keyboard.h"

#include <glib.h>
#include <stdlib.h>
#include <xcb/xinput.h>
#include <xkbcommon/xkbcommon.h>

static void read_map(struct keyboard *keyboard)
{
    const xcb_setup_t *setup = xcb_get_setup(keyboard->x);
    uint8_t count = (uint8_t)(setup->max_keycode - setup->min_keycode + 1);
    free(keyboard->map);
    keyboard->map = xcb_get_keyboard_mapping_reply(
        keyboard->x, xcb_get_keyboard_mapping(keyboard->x, setup->min_keycode, count), NULL);
}

void keyboard_read_map(struct keyboard *keyboard, const struct desktop *desktop)
{
    keyboard->x = desktop->x;
    read_map(keyboard);
}

bool keyboard_listen(struct keyboard *keyboard, const struct desktop *desktop)
{
    xcb_connection_t *x = desktop->x;
    if (!desktop_has(desktop, &xcb_input_id))
        return false;
    g_autofree xcb_input_xi_query_version_reply_t *version =
        xcb_input_xi_query_version_reply(x, xcb_input_xi_query_version(x, 2, 1), NULL);
    if (!version || version->major_version * 100 + version->minor_version < 201)
        return false;
    struct {
        xcb_input_event_mask_t head;
        uint32_t mask;
    } events = {{XCB_INPUT_DEVICE_ALL_MASTER, 1},
                XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_KEY_RELEASE};
    xcb_input_xi_select_events(x, desktop->root, 1, &events.head);
    keyboard->opcode = xcb_get_extension_data(x, &xcb_input_id)->major_opcode;
    keyboard_read_map(keyboard, desktop);
    return true;
}

int keyboard_handle_event(struct keyboard *keyboard, const xcb_generic_event_t *event)
{
    const xcb_input_raw_key_press_event_t *key = (const void *)event;
    if (keyboard->x && event->response_type == XCB_MAPPING_NOTIFY)
        read_map(keyboard);
    if (event->response_type != XCB_GE_GENERIC || key->extension != keyboard->opcode ||
        key->detail >= KEYCODES)
        return 0;
    bool was_down = keyboard->is_down[key->detail];
    keyboard->is_down[key->detail] = key->event_type == XCB_INPUT_RAW_KEY_PRESS;
    return keyboard->is_down[key->detail] && !was_down ? (int)key->detail : 0;
}

static uint32_t keysym_at(const struct keyboard *keyboard, int keycode, int column)
{
    const xcb_get_keyboard_mapping_reply_t *map = keyboard->map;
    int at =
        (keycode - xcb_get_setup(keyboard->x)->min_keycode) * map->keysyms_per_keycode + column;
    if (at < 0 || at >= xcb_get_keyboard_mapping_keysyms_length(map))
        return 0;
    return xkb_keysym_to_lower(xcb_get_keyboard_mapping_keysyms(map)[at]);
}

/* The first four columns are two layouts, each without and with Shift. */
bool keyboard_has_keysym(const struct keyboard *keyboard, int keycode, uint32_t keysym)
{
    if (!keyboard->map)
        return false;
    for (int column = 0; column < min64(keyboard->map->keysyms_per_keycode, 4); column++) {
        if (keysym && keysym_at(keyboard, keycode, column) == keysym)
            return true;
    }
    return false;
}

uint32_t keyboard_keysym(const struct keyboard *keyboard, int keycode)
{
    return keyboard->map ? keysym_at(keyboard, keycode, 0) : 0;
}

int keyboard_keycode(const struct keyboard *keyboard, uint32_t keysym)
{
    int found = 0;
    for (int keycode = 0; keycode < KEYCODES; keycode++) {
        if (keyboard_keysym(keyboard, keycode) == keysym)
            return keycode;
        if (!found && keyboard_has_keysym(keyboard, keycode, keysym))
            found = keycode;
    }
    return found;
}

/* Shift counts for less than the others, since some symbols need it. */
static int weight_of(unsigned modifiers)
{
    return 2 * __builtin_popcount(modifiers) - (modifiers & MODIFIER_SHIFT ? 1 : 0);
}

int keyboard_match(const struct keyboard *keyboard, int keycode, const struct key_combo *combos,
                   int count)
{
    if (!keyboard->map)
        return -1;
    unsigned held = 0;
    for (int other = 0; other < KEYCODES; other++) {
        if (keyboard->is_down[other] && other != keycode)
            held |= key_modifier_of(keysym_at(keyboard, other, 0));
    }
    int found = -1;
    for (int i = 0; i < count; i++) {
        if (!key_combo_is_held(&combos[i], held) ||
            !keyboard_has_keysym(keyboard, keycode, combos[i].keysym))
            continue;
        if (found < 0 || combos[i].modifiers == held ||
            weight_of(combos[i].modifiers) > weight_of(combos[found].modifiers))
            found = i;
    }
    return found;
}

void keyboard_query(const struct keyboard *keyboard, bool is_down[KEYCODES])
{
    g_autofree xcb_query_keymap_reply_t *reply =
        xcb_query_keymap_reply(keyboard->x, xcb_query_keymap(keyboard->x), NULL);
    for (int keycode = 0; keycode < KEYCODES; keycode++)
        is_down[keycode] =
            keyboard->is_down[keycode] && reply && reply->keys[keycode / 8] >> keycode % 8 & 1;
}
