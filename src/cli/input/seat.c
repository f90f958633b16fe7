#include "cli/input/seat.h"

#include <stdlib.h>
#include <unistd.h>
#include <xcb/xinput.h>
#include <xcb/xtest.h>
#include <xkbcommon/xkbcommon-keysyms.h>

#include "cli/util/say.h"

#define FOCUS_LOOKS 50
#define FOCUS_LOOK_US 20000
/* XTEST's mouse has this many buttons, and an event's state has bits for the second number. */
#define XTEST_BUTTONS 10
#define STATE_BUTTONS 5

static xcb_query_pointer_reply_t *query_pointer(const struct seat *seat)
{
    xcb_connection_t *x = seat->desktop.x;
    return xcb_query_pointer_reply(x, xcb_query_pointer(x, seat->desktop.root), NULL);
}

bool seat_open(struct seat *seat, const struct page *page, const char *page_name)
{
    *seat = (struct seat){0};
    desktop_open(&seat->desktop, page, page_name);
    if (!seat->desktop.x) {
        say("recording and playing input need X11 or XWayland, but DISPLAY names no such display");
        return false;
    }
    if (!desktop_has(&seat->desktop, &xcb_test_id) || !desktop_has(&seat->desktop, &xcb_input_id)) {
        say("recording and playing input need the X server's XTEST and XInput extensions");
        return false;
    }
    keyboard_read_map(&seat->keyboard, &seat->desktop);
    return true;
}

void seat_start_at(struct seat *seat, struct script_start *start)
{
    if (start->has_pointer)
        xcb_warp_pointer(seat->desktop.x, XCB_NONE, seat->desktop.root, 0, 0, 0, 0,
                         start->pointer[0], start->pointer[1]);
    g_autofree xcb_query_pointer_reply_t *pointer = query_pointer(seat);
    start->has_pointer = pointer;
    if (pointer) {
        start->pointer[0] = pointer->root_x;
        start->pointer[1] = pointer->root_y;
    }
}

static void follow_keyboard_map(struct seat *seat)
{
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(seat->desktop.x)); free(event))
        keyboard_handle_event(&seat->keyboard, event);
}

static void send_fake(const struct seat *seat, uint8_t type, int detail, int x, int y)
{
    xcb_test_fake_input(seat->desktop.x, type, (uint8_t)detail, XCB_CURRENT_TIME, XCB_NONE,
                        (int16_t)x, (int16_t)y, 0);
}

/* Another window must not find our keys down, so the server forgets them. */
static void hand_over_held(const struct seat *seat, enum held *held, int count, uint8_t release)
{
    for (int code = 0; code < count; code++) {
        if (held[code] == HELD_BY_SERVER) {
            send_fake(seat, release, code, 0, 0);
            held[code] = HELD_BY_GAME;
        }
    }
}

bool seat_look(struct seat *seat)
{
    struct desktop *desktop = &seat->desktop;
    follow_keyboard_map(seat);
    bool is_shown = desktop_follow_window(desktop);
    if (!is_shown) {
        desktop_find_window(desktop);
        is_shown = desktop_follow_window(desktop);
    }
    enum focus focus = desktop_focus(desktop);
    if (is_shown && focus == FOCUS_NO_MANAGER) {
        xcb_set_input_focus(desktop->x, XCB_INPUT_FOCUS_POINTER_ROOT, desktop->window_id,
                            XCB_CURRENT_TIME);
        focus = desktop_focus(desktop);
    }
    seat->has_focus = is_shown && focus == FOCUS_GAME;
    if (!seat->has_focus) {
        hand_over_held(seat, seat->keys, KEYCODES, XCB_KEY_RELEASE);
        hand_over_held(seat, seat->buttons, XTEST_BUTTONS + 1, XCB_BUTTON_RELEASE);
    }
    return desktop->window_id;
}

bool seat_take(struct seat *seat)
{
    seat->desktop.window_id = XCB_NONE;
    for (int i = 0; i < FOCUS_LOOKS && !(seat_look(seat) && seat->has_focus); i++)
        usleep(FOCUS_LOOK_US);
    seat_deliver(seat);
    return seat->desktop.window_id;
}

struct script_event seat_pointer(const struct seat *seat)
{
    g_autofree xcb_query_pointer_reply_t *pointer = query_pointer(seat);
    struct area window = seat->desktop.window;
    return (struct script_event){0, INPUT_POINT, pointer ? pointer->root_x - window.x : 0,
                                 pointer ? pointer->root_y - window.y : 0};
}

static bool has_pointer(const struct seat *seat)
{
    g_autofree xcb_query_pointer_reply_t *pointer = query_pointer(seat);
    return pointer && pointer->child && pointer->child == desktop_top_level(&seat->desktop);
}

static uint16_t state_of(const struct seat *seat)
{
    static const uint16_t masks[] = {[MODIFIER_SHIFT] = XCB_MOD_MASK_SHIFT,
                                     [MODIFIER_CTRL] = XCB_MOD_MASK_CONTROL,
                                     [MODIFIER_ALT] = XCB_MOD_MASK_1,
                                     [MODIFIER_SUPER] = XCB_MOD_MASK_4};
    uint16_t state = 0;
    for (int code = 0; code < KEYCODES; code++) {
        if (seat->keys[code])
            state |= masks[key_modifier_of(keyboard_keysym(&seat->keyboard, code))];
    }
    for (int button = 1; button <= STATE_BUTTONS; button++)
        state |= seat->buttons[button] ? XCB_BUTTON_MASK_1 << (button - 1) : 0;
    return state;
}

/* Keys, buttons and motion have one layout. With no mask, the window's owner gets the event. */
static void send_to_window(const struct seat *seat, uint8_t type, int detail)
{
    const struct desktop *desktop = &seat->desktop;
    xcb_key_press_event_t event = {
        .response_type = type,
        .detail = (uint8_t)detail,
        /* The server's times are the same clock's milliseconds. */
        .time = (xcb_timestamp_t)(g_get_monotonic_time() / 1000),
        .root = desktop->root,
        .event = desktop->window_id,
        .root_x = (int16_t)(desktop->window.x + seat->x),
        .root_y = (int16_t)(desktop->window.y + seat->y),
        .event_x = (int16_t)seat->x,
        .event_y = (int16_t)seat->y,
        .state = state_of(seat),
        .same_screen = true,
    };
    /* The window 0 would mean whichever is under the pointer. */
    if (desktop->window_id)
        xcb_send_event(desktop->x, false, desktop->window_id, 0, (const char *)&event);
}

static void set_repeat(const struct seat *seat, int keycode, uint32_t mode)
{
    xcb_change_keyboard_control(seat->desktop.x, XCB_KB_KEY | XCB_KB_AUTO_REPEAT_MODE,
                                (uint32_t[]){(uint32_t)keycode, mode});
}

/* The server would repeat a held key by the real clock. It decides that as the key goes down, so
 * the user's setting is back at once. A recording has the repeats that the game got. */
static void press_once(struct seat *seat, int keycode)
{
    uint32_t keysym = keyboard_keysym(&seat->keyboard, keycode);
    seat->is_toggled[keycode] ^= keysym == XKB_KEY_Caps_Lock || keysym == XKB_KEY_Num_Lock;
    xcb_connection_t *x = seat->desktop.x;
    g_autofree xcb_get_keyboard_control_reply_t *control =
        xcb_get_keyboard_control_reply(x, xcb_get_keyboard_control(x), NULL);
    bool repeats = control && control->auto_repeats[keycode / 8] >> keycode % 8 & 1;
    if (repeats)
        set_repeat(seat, keycode, XCB_AUTO_REPEAT_MODE_OFF);
    send_fake(seat, XCB_KEY_PRESS, keycode, 0, 0);
    if (repeats)
        set_repeat(seat, keycode, XCB_AUTO_REPEAT_MODE_ON);
}

/* The server ignores a press of what is down already, so that is sent to the window too. */
static void press(struct seat *seat, enum held *held, uint8_t type, int code, bool reaches_game)
{
    if (*held || !reaches_game)
        send_to_window(seat, type, code);
    else if (type == XCB_KEY_PRESS)
        press_once(seat, code);
    else
        send_fake(seat, type, code, 0, 0);
    if (!*held)
        *held = reaches_game ? HELD_BY_SERVER : HELD_BY_GAME;
}

static void release(struct seat *seat, enum held *held, uint8_t type, int code)
{
    if (*held == HELD_BY_SERVER)
        send_fake(seat, type, code, 0, 0);
    else
        send_to_window(seat, type, code);
    *held = HELD_NOT;
}

static void give_key(struct seat *seat, uint32_t keysym, bool is_down)
{
    int keycode = keyboard_keycode(&seat->keyboard, keysym);
    if (!keycode && keysym != seat->missing_keysym) {
        g_autofree char *name = key_name(keysym);
        say("this keyboard's layout has no key %s, so the game does not get it", name);
        seat->missing_keysym = keysym;
    } else if (keycode && is_down) {
        press(seat, &seat->keys[keycode], XCB_KEY_PRESS, keycode, seat->has_focus);
    } else if (keycode) {
        release(seat, &seat->keys[keycode], XCB_KEY_RELEASE, keycode);
    }
}

static void give_button(struct seat *seat, int button, bool is_down)
{
    if (is_down)
        press(seat, &seat->buttons[button], XCB_BUTTON_PRESS, button,
              button <= XTEST_BUTTONS && seat->has_focus && has_pointer(seat));
    else
        release(seat, &seat->buttons[button], XCB_BUTTON_RELEASE, button);
}

static void give_move(struct seat *seat, struct script_event move)
{
    seat->x += move.a;
    seat->y += move.b;
    if (!seat->has_focus) {
        send_to_window(seat, XCB_MOTION_NOTIFY, 0);
        return;
    }
    /* SDL drops a move that is like the last one, and has the same millisecond. */
    if (move.a == seat->last_move.a && move.b == seat->last_move.b) {
        seat_deliver(seat);
        usleep(1000);
    }
    seat->last_move = move;
    send_fake(seat, XCB_MOTION_NOTIFY, true, move.a, move.b);
}

/* A warp is no motion of the mouse, so a game that reads relative motion does not see it. */
static void give_point(struct seat *seat, struct script_event point)
{
    seat->x = point.a;
    seat->y = point.b;
    struct script_event now = seat_pointer(seat);
    if (!seat->has_focus)
        send_to_window(seat, XCB_MOTION_NOTIFY, 0);
    else if (now.a != point.a || now.b != point.b)
        xcb_warp_pointer(seat->desktop.x, XCB_NONE, seat->desktop.window_id, 0, 0, 0, 0,
                         (int16_t)point.a, (int16_t)point.b);
}

void seat_enter(struct seat *seat)
{
    struct area window = seat->desktop.window;
    give_point(seat, (struct script_event){0, INPUT_POINT, window.width / 2, window.height / 2});
    seat_deliver(seat);
}

void seat_give(struct seat *seat, struct script_event event)
{
    if (event.kind == INPUT_KEY)
        give_key(seat, (uint32_t)event.a, event.b);
    else if (event.kind == INPUT_BUTTON)
        give_button(seat, event.a, event.b);
    else if (event.kind == INPUT_MOVE)
        give_move(seat, event);
    else
        give_point(seat, event);
}

/* The server may write our reply before the game's events, but writes both before it reads our
 * next request. */
void seat_deliver(struct seat *seat)
{
    xcb_connection_t *x = seat->desktop.x;
    for (int i = 0; i < 2; i++)
        free(xcb_get_input_focus_reply(x, xcb_get_input_focus(x), NULL));
}

bool seat_holds_any(const struct seat *seat)
{
    bool holds = false;
    for (int code = 0; code < KEYCODES; code++)
        holds |= seat->keys[code] == HELD_BY_SERVER || seat->buttons[code] == HELD_BY_SERVER;
    return holds;
}

void seat_release(struct seat *seat)
{
    for (int code = 0; code < KEYCODES; code++) {
        if (seat->keys[code])
            release(seat, &seat->keys[code], XCB_KEY_RELEASE, code);
        if (seat->is_toggled[code]) {
            press_once(seat, code);
            send_fake(seat, XCB_KEY_RELEASE, code, 0, 0);
        }
        if (seat->buttons[code])
            release(seat, &seat->buttons[code], XCB_BUTTON_RELEASE, code);
    }
    seat_deliver(seat);
}
