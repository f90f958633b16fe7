#include "cli/launch/hotkeys.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cli/control/changes_apply.h"
#include "cli/control/live_options.h"
#include "cli/hud/hud.h"
#include "cli/util/say.h"

/* Only the launcher hears the keys, so a pause that one began ends this long after it has died. */
#define PAUSE_LEASE_NS (2 * NS_PER_S)
#define REPEAT_DELAY_NS (400 * NS_PER_MS)
#define REPEAT_PERIOD_NS (100 * NS_PER_MS)

static void lease_pause(struct pause *pause)
{
    if (pause_is_on(pause))
        pause_keep_until(pause, (struct real_time){clock_now().ns + PAUSE_LEASE_NS});
}

static bool has_keyboard(enum focus focus)
{
    return focus == FOCUS_GAME || focus == FOCUS_NO_MANAGER;
}

/* A default key gives way if the user has bound it to something else. */
static void read_combos(const struct options *options, struct key_combo combos[HOTKEY_COUNT])
{
    for (int i = 0; i < HOTKEY_COUNT; i++) {
        const char *key = options_key(options, (enum hotkey)i);
        if (!key || !key_combo_parse(&combos[i], key))
            combos[i] = (struct key_combo){0};
    }
    for (int i = 0; i < HOTKEY_COUNT; i++) {
        for (int own = 0; own < HOTKEY_COUNT && !options->keys[i]; own++) {
            if (options->keys[own] && combos[own].keysym == combos[i].keysym &&
                combos[own].modifiers == combos[i].modifiers)
                combos[i].keysym = 0;
        }
    }
}

/* Motion would pile up during a pause, and land all at once after it. Whoever steps needs the mouse
 * to play, so the first step gives it back. */
static void hold_mouse_in_pause(struct hotkeys *hotkeys, enum focus focus)
{
    const struct pause *pause = page_pause(hotkeys->game->page);
    if (!pause_is_on(pause))
        hotkeys->steps_before_pause = pause->steps_taken;
    if (!has_keyboard(focus) || !pause_is_holding(pause) ||
        pause->steps_taken != hotkeys->steps_before_pause) {
        mouse_hold_end(&hotkeys->mouse, hotkeys->desktop);
        hotkeys->has_tried_mouse = false;
    } else if (!hotkeys->has_tried_mouse) {
        hotkeys->has_tried_mouse = mouse_hold_begin(&hotkeys->mouse, hotkeys->desktop);
    }
}

void hotkeys_tick(struct hotkeys *hotkeys, enum focus focus)
{
    struct pause *pause = page_pause(hotkeys->game->page);
    if (pause_is_leased(pause))
        lease_pause(pause);
    if (!hotkeys->keyboard.x)
        return;
    const struct options *options = &hotkeys->options->now;
    const struct desktop *desktop = hotkeys->desktop;
    struct key_combo combos[HOTKEY_COUNT];
    read_combos(options, combos);
    key_grabs_set(&hotkeys->grabs, &hotkeys->keyboard,
                  desktop->focus_id ? desktop->focus_id : desktop->window_id, combos,
                  options_grab_keys(options) ? HOTKEY_COUNT : 0);
    hold_mouse_in_pause(hotkeys, options_use_keys(options) ? focus : FOCUS_ELSEWHERE);
    if (!has_keyboard(focus))
        hotkeys->stepping_key = 0;
}

/* Frees the word. A step through a pause that `ctl` began leaves that pause without a lease. */
static void apply_word(const struct hotkeys *hotkeys, char *word)
{
    struct pause *pause = page_pause(hotkeys->game->page);
    bool is_ctl_pause = pause_is_on(pause) && !pause_is_leased(pause);
    if (!say_complaint(changes_apply_word(hotkeys->game, word)) && hotkeys->options->now.verbose)
        say("hotkey: %s", word);
    if (!is_ctl_pause)
        lease_pause(pause);
    free(word);
    hud_wake();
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
    return format("speed=%.6f", hotkeys->options->now.fast_forward);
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
    static const char *const next_modes[] = {
        [HUD_UNSET] = "fps", [HUD_NOTICES] = "fps", [HUD_FPS] = "graph",
        [HUD_GRAPH] = "off", [HUD_OFF] = "notices",
    };
    const struct options *options = &hotkeys->options->now;
    if (hotkey == HOTKEY_FAST_FORWARD)
        return begin_forwarding(hotkeys, keycode);
    if (hotkey == HOTKEY_SLOW_MOTION)
        return format("toggle-speed=%.6f", options->slow_motion);
    if (hotkey == HOTKEY_HUD)
        return format("hud=%s", next_modes[options->hud]);
    const char *log = options->log_to ? options->log_to : hotkeys->options->launched->log;
    if (hotkey == HOTKEY_LOG)
        return format("toggle-log=%s", log ? log : "~");
    if (hotkey == HOTKEY_CYCLE && options->fps_list)
        return format("cycle=%s", options->fps_list);
    return format("%s", words[hotkey]);
}

static void press(struct hotkeys *hotkeys, int keycode)
{
    struct key_combo combos[HOTKEY_COUNT];
    followed_options_update(hotkeys->options);
    read_combos(&hotkeys->options->now, combos);
    int hotkey = keyboard_match(&hotkeys->keyboard, keycode, combos, HOTKEY_COUNT);
    if (hotkey < 0)
        return;
    key_grabs_release_keyboard(&hotkeys->grabs, &hotkeys->keyboard);
    enum focus focus = desktop_focus(hotkeys->desktop);
    if (!has_keyboard(focus))
        return;
    apply_word(hotkeys, word_for(hotkeys, (enum hotkey)hotkey, keycode));
    hold_mouse_in_pause(hotkeys, focus);
    if (hotkey == HOTKEY_STEP || hotkey == HOTKEY_PAUSE)
        hotkeys->stepping_key = hotkey == HOTKEY_STEP ? keycode : 0;
    if (hotkey == HOTKEY_STEP)
        hotkeys->next_step.ns = clock_now().ns + REPEAT_DELAY_NS;
}

static void follow_releases(struct hotkeys *hotkeys)
{
    if (!hotkeys->keyboard.is_down[hotkeys->forwarding_key])
        hotkeys_end_fast_forward(hotkeys);
    if (!hotkeys->keyboard.is_down[hotkeys->stepping_key])
        hotkeys->stepping_key = 0;
}

/* Handles the events that are waiting, and returns whether there were any. */
static bool take_events(struct hotkeys *hotkeys)
{
    bool any = false;
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(hotkeys->desktop->x));
         any = true) {
        int keycode = keyboard_handle_event(&hotkeys->keyboard, event);
        if (event->response_type == XCB_KEY_PRESS)
            key_grabs_release_keyboard(&hotkeys->grabs, &hotkeys->keyboard);
        free(event);
        if (keycode)
            press(hotkeys, keycode);
        follow_releases(hotkeys);
    }
    return any;
}

static void follow_keys(struct hotkeys *hotkeys)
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
    follow_releases(hotkeys);
}

/* A step is added only when the last has been taken, so a slow game stops when the key is let go.
 */
static void repeat_step(struct hotkeys *hotkeys, struct real_time now)
{
    if (pause_is_holding(page_pause(hotkeys->game->page)))
        apply_word(hotkeys, format("step"));
    hotkeys->next_step.ns = now.ns + REPEAT_PERIOD_NS;
}

int hotkeys_serve(struct hotkeys *hotkeys, int limit_ms)
{
    follow_keys(hotkeys);
    if (!hotkeys->stepping_key)
        return limit_ms;
    struct real_time now = clock_now();
    if (now.ns >= hotkeys->next_step.ns)
        repeat_step(hotkeys, now);
    return (int)min64((hotkeys->next_step.ns - now.ns) / NS_PER_MS + 1, limit_ms);
}
