#include "cli/hud/overlay.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <xcb/shape.h>

#include "options/options.h"

/* Every server takes a request of this size. */
#define STRIP_BYTES 200000

static void find_visual(struct overlay *overlay, uint8_t depth)
{
    for (xcb_depth_iterator_t depths = xcb_screen_allowed_depths_iterator(overlay->desktop->screen);
         depths.rem; xcb_depth_next(&depths)) {
        const xcb_visualtype_t *visuals = xcb_depth_visuals(depths.data);
        for (int i = 0; depths.data->depth == depth && i < depths.data->visuals_len; i++) {
            if (!overlay->visual && visuals[i]._class == XCB_VISUAL_CLASS_TRUE_COLOR &&
                visuals[i].red_mask == 0xff0000 && visuals[i].blue_mask == 0xff) {
                overlay->visual = visuals[i].visual_id;
                overlay->depth = depth;
            }
        }
    }
}

static bool is_gamescope(const struct desktop *desktop)
{
    xcb_atom_t name = desktop_atom(desktop, "GAMESCOPE_XWAYLAND_SERVER_ID");
    g_autofree xcb_get_property_reply_t *reply = xcb_get_property_reply(
        desktop->x, xcb_get_property(desktop->x, 0, desktop->root, name, XCB_ATOM_ANY, 0, 1), NULL);
    return reply && reply->type != XCB_NONE;
}

bool overlay_open(struct overlay *overlay, struct desktop *desktop)
{
    *overlay = (struct overlay){.desktop = desktop};
    find_visual(overlay, 32);
    find_visual(overlay, 24);
    if (!overlay->visual || !desktop_has(desktop, &xcb_shape_id) ||
        (xcb_get_setup(desktop->x)->image_byte_order == XCB_IMAGE_ORDER_LSB_FIRST) !=
            (G_BYTE_ORDER == G_LITTLE_ENDIAN))
        return false;
    overlay->colormap = xcb_generate_id(desktop->x);
    xcb_create_colormap(desktop->x, XCB_COLORMAP_ALLOC_NONE, overlay->colormap, desktop->root,
                        overlay->visual);
    overlay->is_in_gamescope = is_gamescope(desktop);
    return true;
}

/* gamescope scales the game to its screen, and draws an overlay from that screen's top left corner,
 * wherever its window is. So there the window covers the screen, and is clear but for the picture.
 */
struct area overlay_frame(const struct overlay *overlay)
{
    const struct desktop *desktop = overlay->desktop;
    struct area screen = desktop_screen_area(desktop);
    if (overlay->is_in_gamescope)
        return screen;
    struct area game = desktop->window;
    int x = MAX(game.x, 0);
    int y = MAX(game.y, 0);
    return (struct area){x, y, MIN(game.x + game.width, screen.width) - x,
                         MIN(game.y + game.height, screen.height) - y};
}

static void set_number(const struct overlay *overlay, const char *name, xcb_atom_t type,
                       uint32_t number)
{
    xcb_change_property(overlay->desktop->x, XCB_PROP_MODE_REPLACE, overlay->window,
                        desktop_atom(overlay->desktop, name), type, 32, 1, &number);
}

static void create_window(struct overlay *overlay)
{
    static const char name[] = "tickwarp-hud";
    static const char class[] = "tickwarp-hud\0tickwarp";
    xcb_connection_t *x = overlay->desktop->x;
    overlay->window = xcb_generate_id(x);
    xcb_create_window(x, overlay->depth, overlay->window, overlay->desktop->root, 0, 0, 1, 1, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, overlay->visual,
                      XCB_CW_BACK_PIXEL | XCB_CW_BORDER_PIXEL | XCB_CW_BIT_GRAVITY |
                          XCB_CW_OVERRIDE_REDIRECT | XCB_CW_EVENT_MASK | XCB_CW_COLORMAP,
                      (uint32_t[]){0, 0, XCB_GRAVITY_NORTH_WEST, true, XCB_EVENT_MASK_EXPOSURE,
                                   overlay->colormap});
    xcb_shape_rectangles(x, XCB_SHAPE_SO_SET, XCB_SHAPE_SK_INPUT, XCB_CLIP_ORDERING_UNSORTED,
                         overlay->window, 0, 0, 0, NULL);
    xcb_change_property(x, XCB_PROP_MODE_REPLACE, overlay->window, XCB_ATOM_WM_NAME,
                        XCB_ATOM_STRING, 8, strlen(name), name);
    xcb_change_property(x, XCB_PROP_MODE_REPLACE, overlay->window, XCB_ATOM_WM_CLASS,
                        XCB_ATOM_STRING, 8, sizeof(class), class);
    set_number(overlay, "_NET_WM_WINDOW_TYPE", XCB_ATOM_ATOM,
               desktop_atom(overlay->desktop, "_NET_WM_WINDOW_TYPE_NOTIFICATION"));
    if (overlay->is_in_gamescope)
        set_number(overlay, "GAMESCOPE_EXTERNAL_OVERLAY", XCB_ATOM_CARDINAL, 1);
    overlay->context = xcb_generate_id(x);
    xcb_create_gc(x, overlay->context, overlay->window, 0, NULL);
    overlay->place = (struct area){0};
}

static void move(struct overlay *overlay, struct area place, struct area frame)
{
    xcb_connection_t *x = overlay->desktop->x;
    struct area old = overlay->place;
    struct area window = overlay->is_in_gamescope ? frame : place;
    xcb_configure_window(x, overlay->window,
                         XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y | XCB_CONFIG_WINDOW_WIDTH |
                             XCB_CONFIG_WINDOW_HEIGHT,
                         (int32_t[]){window.x, window.y, window.width, window.height});
    if (overlay->is_in_gamescope)
        xcb_clear_area(x, false, overlay->window, (int16_t)old.x, (int16_t)old.y,
                       (uint16_t)old.width, (uint16_t)old.height);
    overlay->place = place;
    overlay->is_stale = true;
}

/* Lying just above the game, the window is covered by whatever covers the game. */
static void restack(const struct overlay *overlay)
{
    xcb_window_t top = desktop_top_level(overlay->desktop);
    if (top)
        xcb_configure_window(overlay->desktop->x, overlay->window,
                             XCB_CONFIG_WINDOW_SIBLING | XCB_CONFIG_WINDOW_STACK_MODE,
                             (uint32_t[]){top, XCB_STACK_MODE_ABOVE});
}

static void put_picture(const struct overlay *overlay, const struct panel_picture *picture)
{
    struct area at = overlay->is_in_gamescope ? overlay->place : (struct area){0};
    int row_bytes = picture->width * (int)sizeof(*picture->pixels);
    int strip_rows = MAX(STRIP_BYTES / row_bytes, 1);
    for (int y = 0; y < picture->height; y += strip_rows) {
        int rows = MIN(strip_rows, picture->height - y);
        xcb_put_image(overlay->desktop->x, XCB_IMAGE_FORMAT_Z_PIXMAP, overlay->window,
                      overlay->context, (uint16_t)picture->width, (uint16_t)rows, (int16_t)at.x,
                      (int16_t)(at.y + y), 0, overlay->depth, (uint32_t)(rows * row_bytes),
                      (const uint8_t *)&picture->pixels[(size_t)y * picture->width]);
    }
}

void overlay_show(struct overlay *overlay, const struct panel_picture *picture, int corner,
                  int margin)
{
    struct area frame = overlay_frame(overlay);
    struct area place = {
        frame.x + (corner & CORNER_RIGHT ? frame.width - picture->width - margin : margin),
        frame.y + (corner & CORNER_BOTTOM ? frame.height - picture->height - margin : margin),
        picture->width, picture->height};
    bool is_new = !overlay->window;
    if (is_new)
        create_window(overlay);
    if (memcmp(&place, &overlay->place, sizeof(place)) != 0)
        move(overlay, place, frame);
    restack(overlay);
    if (is_new)
        xcb_map_window(overlay->desktop->x, overlay->window);
    if (overlay->is_stale)
        put_picture(overlay, picture);
    overlay->is_stale = false;
    xcb_flush(overlay->desktop->x);
}

void overlay_hide(struct overlay *overlay)
{
    if (!overlay->window)
        return;
    xcb_free_gc(overlay->desktop->x, overlay->context);
    xcb_destroy_window(overlay->desktop->x, overlay->window);
    xcb_flush(overlay->desktop->x);
    overlay->window = XCB_NONE;
}

/* Errors arrive as events of type 0. They only mean that the game's window has just gone. */
bool overlay_take_events(struct overlay *overlay)
{
    bool any = false;
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(overlay->desktop->x));
         free(event)) {
        overlay->is_stale |= event->response_type == XCB_EXPOSE;
        any |= event->response_type != 0;
    }
    return any;
}
