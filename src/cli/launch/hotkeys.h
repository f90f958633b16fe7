/* The hotkeys of a launch. They act only while the game's window has the focus. */
#pragma once

#include "cli/control/games.h"
#include "cli/desktop/keyboard.h"
#include "options/options.h"

struct hotkeys {
    /* The caller sets these four. The rest start as zero. */
    const struct game *game;
    struct desktop *desktop;
    const struct options *options;
    const char *launch_log; /* may be NULL */

    struct keyboard keyboard;
    int forwarding_key; /* the keycode that is held for fast-forward, or 0 */
    char *speed_before; /* the word of `ctl` that ends fast-forward */
};

/* Takes every event that has come on the desktop's connection, and acts on the keys among them. */
void hotkeys_serve(struct hotkeys *hotkeys);

/* Keeps a pause that a hotkey began from running out. Call it several times a second. */
void hotkeys_renew_pause(const struct hotkeys *hotkeys);

/* Ends fast-forward, if that is on. */
void hotkeys_end_fast_forward(struct hotkeys *hotkeys);
