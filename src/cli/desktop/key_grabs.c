#include "cli/desktop/key_grabs.h"

#include <string.h>

#define MODIFIER_SETS 16
#define X_MODIFIER_MASKS 256

static unsigned modifiers_in(unsigned mask)
{
    return (mask & XCB_MOD_MASK_SHIFT ? MODIFIER_SHIFT : 0) |
           (mask & XCB_MOD_MASK_CONTROL ? MODIFIER_CTRL : 0) |
           (mask & XCB_MOD_MASK_1 ? MODIFIER_ALT : 0) |
           (mask & XCB_MOD_MASK_4 ? MODIFIER_SUPER : 0);
}

static uint16_t sets_for(const struct keyboard *keyboard, int keycode,
                         const struct key_combo *combos, int count)
{
    uint16_t sets = 0;
    for (int i = 0; i < count; i++) {
        if (!keyboard_has_keysym(keyboard, keycode, combos[i].keysym))
            continue;
        for (unsigned held = 0; held < MODIFIER_SETS; held++)
            sets |= key_combo_is_held(&combos[i], held) << held;
    }
    return sets;
}

/* X grabs a key for one exact state of its eight modifiers, which include the locks. */
static void grab(xcb_connection_t *x, xcb_window_t window, int keycode, uint16_t sets)
{
    for (unsigned mask = 0; sets && mask < X_MODIFIER_MASKS; mask++) {
        if (sets >> modifiers_in(mask) & 1)
            xcb_grab_key(x, false, window, (uint16_t)mask, (xcb_keycode_t)keycode,
                         XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC);
    }
}

void key_grabs_set(struct key_grabs *grabs, const struct keyboard *keyboard, xcb_window_t window,
                   const struct key_combo *combos, int count)
{
    struct key_grabs wanted = {.window = count ? window : XCB_NONE};
    for (int keycode = 0; wanted.window && keycode < KEYCODES; keycode++)
        wanted.modifier_sets[keycode] = sets_for(keyboard, keycode, combos, count);
    if (memcmp(grabs, &wanted, sizeof(wanted)) == 0)
        return;
    if (grabs->window)
        xcb_ungrab_key(keyboard->x, XCB_GRAB_ANY, grabs->window, XCB_MOD_MASK_ANY);
    for (int keycode = 0; keycode < KEYCODES; keycode++)
        grab(keyboard->x, window, keycode, wanted.modifier_sets[keycode]);
    xcb_flush(keyboard->x);
    *grabs = wanted;
}

void key_grabs_release_keyboard(const struct key_grabs *grabs, const struct keyboard *keyboard)
{
    if (!grabs->window)
        return;
    xcb_ungrab_keyboard(keyboard->x, XCB_CURRENT_TIME);
    xcb_flush(keyboard->x);
}
