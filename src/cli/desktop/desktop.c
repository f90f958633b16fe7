#include "cli/desktop/desktop.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <xcb/res.h>

#include "ipc/page_launch.h"
#include "ipc/page_steering.h"

#define CLIENTS_MAX 1024

xcb_atom_t desktop_atom(const struct desktop *desktop, const char *name)
{
    xcb_connection_t *x = desktop->x;
    g_autofree xcb_intern_atom_reply_t *reply =
        xcb_intern_atom_reply(x, xcb_intern_atom(x, 0, (uint16_t)strlen(name), name), NULL);
    return reply ? reply->atom : XCB_NONE;
}

void desktop_open(struct desktop *desktop, const struct page *page, const char *page_name)
{
    int screen;
    xcb_connection_t *x = xcb_connect(NULL, &screen);
    *desktop = (struct desktop){.page = page, .page_name = page_name};
    if (xcb_connection_has_error(x)) {
        xcb_disconnect(x);
        return;
    }
    xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(x));
    while (screen-- > 0)
        xcb_screen_next(&screens);
    desktop->x = x;
    desktop->screen = screens.data;
    desktop->root = screens.data->root;
    xcb_change_window_attributes(x, desktop->root, XCB_CW_EVENT_MASK,
                                 &(uint32_t){XCB_EVENT_MASK_PROPERTY_CHANGE});
    desktop->active_atom = desktop_atom(desktop, "_NET_ACTIVE_WINDOW");
    desktop->clients_atom = desktop_atom(desktop, "_NET_CLIENT_LIST");
    desktop->manager_atom = desktop_atom(desktop, "_NET_SUPPORTING_WM_CHECK");
    desktop->pid_atom = desktop_atom(desktop, "_NET_WM_PID");
}

void desktop_close(struct desktop *desktop)
{
    if (desktop->x)
        xcb_disconnect(desktop->x);
    desktop->x = NULL;
}

bool desktop_has(const struct desktop *desktop, xcb_extension_t *extension)
{
    const xcb_query_extension_reply_t *reply =
        desktop->x ? xcb_get_extension_data(desktop->x, extension) : NULL;
    return reply && reply->present;
}

/* The size in the connection's setup is out of date once the resolution has changed. */
struct area desktop_screen_area(const struct desktop *desktop)
{
    g_autofree xcb_get_geometry_reply_t *size =
        xcb_get_geometry_reply(desktop->x, xcb_get_geometry(desktop->x, desktop->root), NULL);
    return size ? (struct area){0, 0, size->width, size->height} : (struct area){0};
}

int desktop_fd(const struct desktop *desktop)
{
    return desktop->x && !xcb_connection_has_error(desktop->x) ? xcb_get_file_descriptor(desktop->x)
                                                               : -1;
}

/* Returns how many numbers it has copied. */
static int read_property(const struct desktop *desktop, xcb_window_t window, xcb_atom_t name,
                         uint32_t *out, uint32_t room)
{
    g_autofree xcb_get_property_reply_t *reply = xcb_get_property_reply(
        desktop->x, xcb_get_property(desktop->x, 0, window, name, XCB_ATOM_ANY, 0, room), NULL);
    int count = reply && reply->format == 32 ? (int)min64(reply->value_len, room) : 0;
    if (count)
        memcpy(out, xcb_get_property_value(reply), (size_t)count * sizeof(*out));
    return count;
}

static uint32_t read_number(const struct desktop *desktop, xcb_window_t window, xcb_atom_t name)
{
    uint32_t number = 0;
    read_property(desktop, window, name, &number, 1);
    return number;
}

static pid_t client_pid(const struct desktop *desktop, xcb_window_t window)
{
    if (!desktop_has(desktop, &xcb_res_id))
        return 0;
    xcb_res_client_id_spec_t wanted = {window, XCB_RES_CLIENT_ID_MASK_LOCAL_CLIENT_PID};
    g_autofree xcb_res_query_client_ids_reply_t *reply = xcb_res_query_client_ids_reply(
        desktop->x, xcb_res_query_client_ids(desktop->x, 1, &wanted), NULL);
    if (!reply || reply->num_ids == 0)
        return 0;
    return (pid_t)*xcb_res_client_id_value_value(xcb_res_query_client_ids_ids_iterator(reply).data);
}

static bool is_of_launch(struct desktop *desktop, pid_t pid)
{
    if (pid <= 0 || pid == page_presenter(desktop->page))
        return pid > 0;
    for (int i = 0; i < DESKTOP_KNOWN_PIDS; i++) {
        if (abs(desktop->known_pids[i]) == pid)
            return desktop->known_pids[i] > 0;
    }
    bool is = shm_is_used_by(desktop->page_name, pid, false);
    desktop->known_pids[desktop->known_count++ % DESKTOP_KNOWN_PIDS] = is ? pid : -pid;
    return is;
}

/* Whether a window belongs to the launch. Both the server and _NET_WM_PID are asked, because the
 * server's pids are wrong inside a sandbox, and not every program sets the property. */
static bool is_game_window(struct desktop *desktop, xcb_window_t window)
{
    if (window <= XCB_INPUT_FOCUS_POINTER_ROOT || window == desktop->root)
        return false;
    /* The launcher's own window only lies over the game's. */
    pid_t owner = client_pid(desktop, window);
    if (owner == page_owner(desktop->page) && page_has_launcher(desktop->page))
        return false;
    return is_of_launch(desktop, owner) ||
           is_of_launch(desktop, (pid_t)read_number(desktop, window, desktop->pid_atom));
}

/* The area is empty unless the window is on the screen. */
static struct area area_of(const struct desktop *desktop, xcb_window_t window)
{
    xcb_connection_t *x = desktop->x;
    g_autofree xcb_get_window_attributes_reply_t *attributes =
        xcb_get_window_attributes_reply(x, xcb_get_window_attributes(x, window), NULL);
    g_autofree xcb_get_geometry_reply_t *size =
        xcb_get_geometry_reply(x, xcb_get_geometry(x, window), NULL);
    g_autofree xcb_translate_coordinates_reply_t *place = xcb_translate_coordinates_reply(
        x, xcb_translate_coordinates(x, window, desktop->root, 0, 0), NULL);
    if (!attributes || attributes->map_state != XCB_MAP_STATE_VIEWABLE || !size || !place)
        return (struct area){0};
    return (struct area){place->dst_x, place->dst_y, size->width, size->height};
}

/* Appends the children of a window, and returns the new count. */
static int add_children(xcb_connection_t *x, xcb_window_t parent, uint32_t *windows, int count)
{
    g_autofree xcb_query_tree_reply_t *tree =
        xcb_query_tree_reply(x, xcb_query_tree(x, parent), NULL);
    for (int i = 0; tree && i < tree->children_len && count < CLIENTS_MAX; i++)
        windows[count++] = xcb_query_tree_children(tree)[i];
    return count;
}

void desktop_find_window(struct desktop *desktop)
{
    if (!desktop->x)
        return;
    uint32_t windows[CLIENTS_MAX];
    int count = read_property(desktop, desktop->root, desktop->clients_atom, windows, CLIENTS_MAX);
    /* If no window manager lists the clients, try the top-level windows and their children. */
    int tops = count ? 0 : (count = add_children(desktop->x, desktop->root, windows, 0));
    for (int i = 0; i < tops; i++)
        count = add_children(desktop->x, windows[i], windows, count);
    /* Some full-screen windows bypass the manager, and take the focus themselves. */
    if (count < CLIENTS_MAX && desktop_focus(desktop) == FOCUS_GAME)
        windows[count++] = desktop->focus_id;
    int64_t most_pixels = 0;
    for (int i = 0; i < count; i++) {
        struct area area =
            is_game_window(desktop, windows[i]) ? area_of(desktop, windows[i]) : (struct area){0};
        if ((int64_t)area.width * area.height <= most_pixels)
            continue;
        most_pixels = (int64_t)area.width * area.height;
        desktop->window = area;
        desktop->window_id = windows[i];
        desktop->has_had_window = true;
    }
}

bool desktop_follow_window(struct desktop *desktop)
{
    if (!desktop->window_id)
        return false;
    if (desktop->followed_id != desktop->window_id)
        xcb_change_window_attributes(desktop->x, desktop->window_id, XCB_CW_EVENT_MASK,
                                     &(uint32_t){XCB_EVENT_MASK_STRUCTURE_NOTIFY});
    desktop->followed_id = desktop->window_id;
    struct area area = area_of(desktop, desktop->window_id);
    if (area.width > 0)
        desktop->window = area;
    return area.width > 0;
}

xcb_window_t desktop_top_level(const struct desktop *desktop)
{
    for (xcb_window_t window = desktop->window_id;;) {
        g_autofree xcb_query_tree_reply_t *tree =
            xcb_query_tree_reply(desktop->x, xcb_query_tree(desktop->x, window), NULL);
        if (!tree || tree->parent == desktop->root)
            return tree ? window : XCB_NONE;
        window = tree->parent;
    }
}

enum focus desktop_focus(struct desktop *desktop)
{
    xcb_connection_t *x = desktop->x;
    g_autofree xcb_get_input_focus_reply_t *reply =
        x ? xcb_get_input_focus_reply(x, xcb_get_input_focus(x), NULL) : NULL;
    if (!reply)
        return FOCUS_NO_WINDOW;
    xcb_window_t focus = reply->focus;
    bool has_focus = is_game_window(desktop, focus);
    xcb_window_t active =
        has_focus ? focus : read_number(desktop, desktop->root, desktop->active_atom);
    if (has_focus || is_game_window(desktop, active)) {
        desktop->focus_id = active;
        desktop->has_had_window = true;
        return FOCUS_GAME;
    }
    if (!desktop->has_had_window)
        return FOCUS_NO_WINDOW;
    bool is_given = focus != XCB_INPUT_FOCUS_POINTER_ROOT && focus != desktop->root;
    return is_given || read_number(desktop, desktop->root, desktop->manager_atom)
               ? FOCUS_ELSEWHERE
               : FOCUS_NO_MANAGER;
}
