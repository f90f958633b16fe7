/* A window that lies over the game's, and takes neither the focus nor any input. */
#pragma once

#include "cli/desktop/desktop.h"
#include "cli/hud/panel.h"

struct overlay {
    struct desktop *desktop;
    xcb_visualid_t visual;
    uint8_t depth;
    xcb_colormap_t colormap;
    bool is_in_gamescope;

    /* These exist only while something is shown. */
    xcb_window_t window;
    xcb_gcontext_t context;
    struct area place; /* of the picture, on the screen */
    bool is_stale;     /* The window may not be showing the picture. */
};

/* Returns false if the server cannot show such a window. */
bool overlay_open(struct overlay *overlay, struct desktop *desktop);

/* Returns the part of the screen in whose corner the picture goes. */
struct area overlay_frame(const struct overlay *overlay);

/* Shows the picture in a corner, `margin` pixels from the edges. Call it again and again, to follow
 * the game's window. Set `is_stale` first if the picture has changed. */
void overlay_show(struct overlay *overlay, const struct panel_picture *picture, int corner,
                  int margin);

/* Destroys the window, if there is one. */
void overlay_hide(struct overlay *overlay);

/* Takes every event that has come on the connection. Returns whether any calls for overlay_show. */
bool overlay_take_events(struct overlay *overlay);
