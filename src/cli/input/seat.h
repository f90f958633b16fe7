/* The seat is the command's place at a game's keyboard and mouse, on the X server.
 *
 * XTEST gives the game input that it cannot tell from a player's, but sends it to whichever window
 * has the focus or the pointer. While that is not the game's, events are sent to its window
 * instead. */
#pragma once

#include "cli/desktop/keyboard.h"
#include "cli/input/input_script.h"

#define SEAT_NO_WINDOW                                                                             \
    "the game has no X11 or XWayland window, so its input is out of reach. Native Wayland "        \
    "windows are not supported yet: start the game without WAYLAND_DISPLAY"

enum held {
    HELD_NOT,
    HELD_BY_SERVER, /* through XTEST */
    HELD_BY_GAME,   /* Only the game has been told. */
};

struct seat {
    struct desktop desktop;
    struct keyboard keyboard;
    bool has_focus;
    enum held keys[KEYCODES];
    enum held buttons[SCRIPT_BUTTON_MAX + 1];
    int x; /* where the script has put the pointer, in the window */
    int y;
    bool is_toggled[KEYCODES]; /* The server has had an odd number of presses of this lock key. */
    struct script_event last_move;
    uint32_t missing_keysym; /* The latest key that this keyboard lacks, or 0. */
};

/* Returns false, having said why, if there is no X server with the extensions that it needs. */
bool seat_open(struct seat *seat, const struct page *page, const char *page_name);

/* A game may find the pointer as it starts. This puts it where `start` has it, or else notes there
 * where it is. */
void seat_start_at(struct seat *seat, struct script_start *start);

/* The game has drawn its first frame. Gives its window the focus if no window manager does, and
 * otherwise waits a moment for the manager. Returns whether the game has a window. */
bool seat_take(struct seat *seat);

/* Finds the window and the focus, which the functions below rely on. Returns whether the game has
 * a window. */
bool seat_look(struct seat *seat);

/* Puts the pointer into the middle of the window, for a script that does not say where it is. */
void seat_enter(struct seat *seat);

/* Returns where the pointer is. */
struct script_event seat_pointer(const struct seat *seat);

void seat_give(struct seat *seat, struct script_event event);

/* Returns when all that has been given lies ready for the game to read. */
void seat_deliver(struct seat *seat);

/* Whether the server holds a key or a button down for us. */
bool seat_holds_any(const struct seat *seat);

/* Lets go of every key and button, and leaves Caps Lock and Num Lock as they were. */
void seat_release(struct seat *seat);
