/* The X server, or XWayland, and where a game's window stands in it. */
#ifndef TICKWARP_CLI_DESKTOP_DESKTOP_H
#define TICKWARP_CLI_DESKTOP_DESKTOP_H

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
    FOCUS_NO_WINDOW,  /* the game has had none on this server */
    FOCUS_NO_MANAGER, /* nothing gives the focus to any window */
    FOCUS_GAME,
    FOCUS_ELSEWHERE,
};

struct desktop {
    xcb_connection_t *x; /* NULL if there is none */
    xcb_window_t root;
    struct area window; /* the game's largest; empty until one has shown */

    const struct page *page;
    const char *page_name;
    bool has_had_window;
    xcb_atom_t active_atom;
    xcb_atom_t clients_atom;
    xcb_atom_t manager_atom;
    xcb_atom_t pid_atom;
    pid_t known_pids[DESKTOP_KNOWN_PIDS]; /* negative if not of the launch */
    unsigned known_count;
};

/* Leaves `x` NULL on failure. A change of focus then comes as an event. */
void desktop_open(struct desktop *desktop, const struct page *page, const char *page_name);
void desktop_close(struct desktop *desktop);

bool desktop_has(const struct desktop *desktop, xcb_extension_t *extension);

/* Updates `window`. It is the game's if any process of the launch owns it. */
void desktop_find_window(struct desktop *desktop);

enum focus desktop_focus(struct desktop *desktop);

#endif
