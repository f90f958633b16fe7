#include "cli/watch/hotkeys.h"

#include <stdlib.h>
#include <string.h>

#include "cli/steer/obey.h"
#include "cli/steer/remote.h"
#include "cli/util/say.h"

static void order(const struct hotkeys *hotkeys, char *word)
{
    if (!say_complaint(obey_word(hotkeys->desktop->game, word)) && hotkeys->options->verbose)
        say("hotkey: %s", word);
    free(word);
}

static char *begin_forwarding(struct hotkeys *hotkeys, int keycode)
{
    struct remote remote;
    remote_read(&remote, hotkeys->desktop->game->page);
    const char *before = overrides_get(&remote.overrides, AUTHOR_COMMAND, option_named("speed"));
    if (!hotkeys->speed_before)
        hotkeys->speed_before = before ? format("speed=%s", before) : format("reset=speed");
    hotkeys->forwarding_key = keycode;
    return format("speed=%.6f", hotkeys->options->fast_forward);
}

void hotkeys_let_go(struct hotkeys *hotkeys)
{
    if (hotkeys->speed_before)
        order(hotkeys, hotkeys->speed_before);
    hotkeys->speed_before = NULL;
    hotkeys->forwarding_key = 0;
}

static const char *log_place(const struct hotkeys *hotkeys)
{
    if (hotkeys->options->log_to)
        return hotkeys->options->log_to;
    return hotkeys->launch_log ? hotkeys->launch_log : "~";
}

static char *word_for(struct hotkeys *hotkeys, enum hotkey hotkey, int keycode)
{
    static const char *const words[HOTKEY_COUNT] = {
        [HOTKEY_CYCLE] = "cycle",    [HOTKEY_FASTER] = "faster", [HOTKEY_SLOWER] = "slower",
        [HOTKEY_NORMAL] = "speed=1", [HOTKEY_PAUSE] = "toggle",  [HOTKEY_STEP] = "step",
    };
    if (hotkey == HOTKEY_FAST_FORWARD)
        return begin_forwarding(hotkeys, keycode);
    if (hotkey == HOTKEY_LOG)
        return format("toggle-log=%s", log_place(hotkeys));
    if (hotkey == HOTKEY_CYCLE && hotkeys->options->fps_list)
        return format("cycle=%s", hotkeys->options->fps_list);
    return format("%s", words[hotkey]);
}

static void press(struct hotkeys *hotkeys, int keycode)
{
    struct chord chords[HOTKEY_COUNT] = {0};
    for (int i = 0; i < HOTKEY_COUNT; i++) {
        if (hotkeys->options->keys[i] && !chord_parse(&chords[i], hotkeys->options->keys[i]))
            chords[i].keysym = 0;
    }
    int hotkey = keyboard_match(&hotkeys->keyboard, keycode, chords, HOTKEY_COUNT);
    if (hotkey < 0)
        return;
    enum focus focus = desktop_focus(hotkeys->desktop);
    if (focus == FOCUS_GAME || focus == FOCUS_NO_MANAGER)
        order(hotkeys, word_for(hotkeys, (enum hotkey)hotkey, keycode));
}

/* Returns whether there were any. */
static bool take_events(struct hotkeys *hotkeys)
{
    bool any = false;
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(hotkeys->desktop->x));
         any = true) {
        int keycode = keyboard_hear(&hotkeys->keyboard, event);
        free(event);
        if (keycode)
            press(hotkeys, keycode);
        if (!hotkeys->keyboard.is_down[hotkeys->forwarding_key])
            hotkeys_let_go(hotkeys);
    }
    return any;
}

void hotkeys_serve(struct hotkeys *hotkeys)
{
    struct keyboard *keyboard = &hotkeys->keyboard;
    if (take_events(hotkeys) || !keyboard_any_down(keyboard))
        return;
    /* A key may have been let go unheard. The server's answer counts only if no event is before it.
     */
    bool is_down[KEYCODES];
    keyboard_ask(keyboard, is_down);
    if (take_events(hotkeys))
        return;
    memcpy(keyboard->is_down, is_down, sizeof(is_down));
    if (!is_down[hotkeys->forwarding_key])
        hotkeys_let_go(hotkeys);
}
