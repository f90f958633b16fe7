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
    xcb_window_t root;
    struct area window; /* the game's largest window, which is empty until one has shown */

    const struct page *page;
    const char *page_name;
    bool has_had_window;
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

/* Updates `window`. A window is the game's if any process of the launch owns it. */
void desktop_find_window(struct desktop *desktop);

enum focus desktop_focus(struct desktop *desktop);
