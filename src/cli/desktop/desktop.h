/* A connection to the X server or XWayland, which finds a game's window and tells whether it has
 * the focus. */
#pragma once

#include <xcb/xcb.h>

#include "ipc/page.h"

#define DESKTOP_KNOWN_PIDS 128

struct area {
    int x;
    int y;
    int width;
    int height;
};

enum focus {
    FOCUS_NO_WINDOW,  /* The game has had no window on this server. */
    FOCUS_NO_MANAGER, /* Nothing gives the focus to any window. */
    FOCUS_GAME,
    FOCUS_ELSEWHERE,
};

struct desktop {
    xcb_connection_t *x; /* NULL if there is no connection */
    const xcb_screen_t *screen;
    xcb_window_t root;
    struct area window; /* the game's largest window, which is empty until one has shown */
    xcb_window_t window_id;
    xcb_window_t focus_id; /* the last of the game's windows to have the focus */

    const struct page *page;
    const char *page_name;
    bool has_had_window;
    xcb_window_t followed_id;
    xcb_atom_t active_atom;
    xcb_atom_t clients_atom;
    xcb_atom_t manager_atom;
    xcb_atom_t pid_atom;
    /* This caches which pids belong to the launch. Those that do not are negative. */
    pid_t known_pids[DESKTOP_KNOWN_PIDS];
    unsigned known_count;
};

/* Leaves `x` NULL on failure. After success, each change of focus arrives as an event. */
void desktop_open(struct desktop *desktop, const struct page *page, const char *page_name);
void desktop_close(struct desktop *desktop);

bool desktop_has(const struct desktop *desktop, xcb_extension_t *extension);
xcb_atom_t desktop_atom(const struct desktop *desktop, const char *name);
struct area desktop_screen_area(const struct desktop *desktop);

/* Returns what to wait on for events, or -1 if there is no working connection. */
int desktop_fd(const struct desktop *desktop);

/* Updates `window`. A window is the game's if any process of the launch owns it. */
void desktop_find_window(struct desktop *desktop);

/* Updates `window` for the one that was last found, and returns whether that is on the screen. From
 * then on, its moves arrive as events. */
bool desktop_follow_window(struct desktop *desktop);

/* Returns the root's child that holds that window, which is usually a window manager's frame. */
xcb_window_t desktop_top_level(const struct desktop *desktop);

enum focus desktop_focus(struct desktop *desktop);
