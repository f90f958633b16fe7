/* The hotkeys of a launch. They act only while the game's window has the focus. */
#pragma once

#include "cli/control/followed_options.h"
#include "cli/control/games.h"
#include "cli/desktop/key_grabs.h"
#include "cli/desktop/mouse_hold.h"

struct hotkeys {
    /* The caller sets these three. The rest start as zero. */
    const struct game *game;
    struct desktop *desktop;
    struct followed_options *options;

    struct keyboard keyboard;
    struct key_grabs grabs;
    int forwarding_key; /* the keycode that is held for fast-forward, or 0 */
    char *speed_before; /* the word of `ctl` that ends fast-forward */
    int stepping_key;   /* the keycode that is held to step again and again, or 0 */
    struct real_time next_step;

    struct mouse_hold mouse;
    bool has_tried_mouse; /* in this pause */
    uint32_t steps_before_pause;
};

/* Keeps a pause that a hotkey began from running out, and brings the grabs of keys and mouse up to
 * date. Call it several times a second. */
void hotkeys_tick(struct hotkeys *hotkeys, enum focus focus);

/* Takes every event that has come on the desktop's connection, and acts on the keys among them.
 * Returns within how many milliseconds it must be called again, which is at most `limit_ms`. */
int hotkeys_serve(struct hotkeys *hotkeys, int limit_ms);

/* Ends fast-forward, if that is on. */
void hotkeys_end_fast_forward(struct hotkeys *hotkeys);
