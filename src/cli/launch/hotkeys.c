#include "cli/launch/hotkeys.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cli/control/changes_apply.h"
#include "cli/control/live_options.h"
#include "cli/util/say.h"

/* Only the launcher hears the keys, so a pause that one began ends this long after it has died. */
#define PAUSE_LEASE_NS (2 * NS_PER_S)

static void lease_pause(struct pause *pause)
{
    if (pause_is_on(pause))
        pause_keep_until(pause, (struct real_time){clock_now().ns + PAUSE_LEASE_NS});
}

void hotkeys_renew_pause(const struct hotkeys *hotkeys)
{
    struct pause *pause = page_pause(hotkeys->game->page);
    if (pause_is_leased(pause))
        lease_pause(pause);
}

/* Frees the word. A step through a pause that `ctl` began leaves that pause without a lease. */
static void apply_word(const struct hotkeys *hotkeys, char *word)
{
    struct pause *pause = page_pause(hotkeys->game->page);
    bool is_ctl_pause = pause_is_on(pause) && !pause_is_leased(pause);
    if (!say_complaint(changes_apply_word(hotkeys->game, word)) && hotkeys->options->verbose)
        say("hotkey: %s", word);
    if (!is_ctl_pause)
        lease_pause(pause);
    free(word);
}

static char *begin_forwarding(struct hotkeys *hotkeys, int keycode)
{
    struct live_options live;
    live_options_read(&live, hotkeys->game->page);
    const char *before =
        overrides_get(&live.overrides, AUTHOR_COMMAND, &option_specs[OPTION_SPEED]);
    if (!hotkeys->speed_before)
        hotkeys->speed_before = before ? format("speed=%s", before) : format("reset=speed");
    hotkeys->forwarding_key = keycode;
    return format("speed=%.6f", hotkeys->options->fast_forward);
}

void hotkeys_end_fast_forward(struct hotkeys *hotkeys)
{
    if (hotkeys->speed_before)
        apply_word(hotkeys, hotkeys->speed_before);
    hotkeys->speed_before = NULL;
    hotkeys->forwarding_key = 0;
}

static char *word_for(struct hotkeys *hotkeys, enum hotkey hotkey, int keycode)
{
    static const char *const words[HOTKEY_COUNT] = {
        [HOTKEY_CYCLE] = "cycle",    [HOTKEY_FASTER] = "faster", [HOTKEY_SLOWER] = "slower",
        [HOTKEY_NORMAL] = "speed=1", [HOTKEY_PAUSE] = "toggle",  [HOTKEY_STEP] = "step",
    };
    if (hotkey == HOTKEY_FAST_FORWARD)
        return begin_forwarding(hotkeys, keycode);
    const char *log = hotkeys->options->log_to ? hotkeys->options->log_to : hotkeys->launch_log;
    if (hotkey == HOTKEY_LOG)
        return format("toggle-log=%s", log ? log : "~");
    if (hotkey == HOTKEY_CYCLE && hotkeys->options->fps_list)
        return format("cycle=%s", hotkeys->options->fps_list);
    return format("%s", words[hotkey]);
}

static void press(struct hotkeys *hotkeys, int keycode)
{
    struct key_combo combos[HOTKEY_COUNT] = {0};
    for (int i = 0; i < HOTKEY_COUNT; i++) {
        if (hotkeys->options->keys[i] && !key_combo_parse(&combos[i], hotkeys->options->keys[i]))
            combos[i].keysym = 0;
    }
    int hotkey = keyboard_match(&hotkeys->keyboard, keycode, combos, HOTKEY_COUNT);
    if (hotkey < 0)
        return;
    enum focus focus = desktop_focus(hotkeys->desktop);
    if (focus == FOCUS_GAME || focus == FOCUS_NO_MANAGER)
        apply_word(hotkeys, word_for(hotkeys, (enum hotkey)hotkey, keycode));
}

/* Handles the events that are waiting, and returns whether there were any. */
static bool take_events(struct hotkeys *hotkeys)
{
    bool any = false;
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(hotkeys->desktop->x));
         any = true) {
        int keycode = keyboard_handle_event(&hotkeys->keyboard, event);
        free(event);
        if (keycode)
            press(hotkeys, keycode);
        if (!hotkeys->keyboard.is_down[hotkeys->forwarding_key])
            hotkeys_end_fast_forward(hotkeys);
    }
    return any;
}

void hotkeys_serve(struct hotkeys *hotkeys)
{
    struct keyboard *keyboard = &hotkeys->keyboard;
    if (take_events(hotkeys) || !memchr(keyboard->is_down, true, KEYCODES))
        return;
    /* A key may have been released without an event, so ask the server. Its answer is out of date
     * if an event came in the meantime. */
    bool is_down[KEYCODES];
    keyboard_query(keyboard, is_down);
    if (take_events(hotkeys))
        return;
    memcpy(keyboard->is_down, is_down, sizeof(is_down));
    if (!is_down[hotkeys->forwarding_key])
        hotkeys_end_fast_forward(hotkeys);
}
