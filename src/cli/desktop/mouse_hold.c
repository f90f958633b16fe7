#include "cli/desktop/mouse_hold.h"

#include <glib.h>
#include <xcb/xinput.h>

#define BUTTONS (XCB_BUTTON_MASK_1 | XCB_BUTTON_MASK_2 | XCB_BUTTON_MASK_3)

/* The only way to ask is to try. */
static bool is_pointer_grabbed(const struct desktop *desktop)
{
    xcb_connection_t *x = desktop->x;
    xcb_grab_pointer_cookie_t attempt =
        xcb_grab_pointer(x, false, desktop->root, 0, XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC,
                         XCB_NONE, XCB_NONE, XCB_CURRENT_TIME);
    xcb_ungrab_pointer(x, XCB_CURRENT_TIME);
    g_autofree xcb_grab_pointer_reply_t *reply = xcb_grab_pointer_reply(x, attempt, NULL);
    return reply && reply->status == XCB_GRAB_STATUS_ALREADY_GRABBED;
}

static bool grab_device(const struct desktop *desktop, uint16_t device)
{
    g_autofree xcb_input_xi_grab_device_reply_t *reply = xcb_input_xi_grab_device_reply(
        desktop->x,
        xcb_input_xi_grab_device(desktop->x, desktop->root, XCB_CURRENT_TIME, XCB_NONE, device,
                                 XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC, false, 1,
                                 &(uint32_t){0}),
        NULL);
    return reply && reply->status == XCB_GRAB_STATUS_SUCCESS;
}

/* Some keyboards pass for mice, and holding one would take away the key that ends the hold. */
static bool has_keys(const xcb_input_xi_device_info_t *device)
{
    for (xcb_input_device_class_iterator_t classes =
             xcb_input_xi_device_info_classes_iterator(device);
         classes.rem; xcb_input_device_class_next(&classes)) {
        if (classes.data->type == XCB_INPUT_DEVICE_CLASS_TYPE_KEY)
            return true;
    }
    return false;
}

bool mouse_hold_begin(struct mouse_hold *hold, const struct desktop *desktop)
{
    xcb_connection_t *x = desktop->x;
    g_autofree xcb_query_pointer_reply_t *pointer =
        xcb_query_pointer_reply(x, xcb_query_pointer(x, desktop->root), NULL);
    if (pointer && pointer->mask & BUTTONS)
        return false;
    if (!is_pointer_grabbed(desktop))
        return true;
    g_autofree xcb_input_xi_query_device_reply_t *reply = xcb_input_xi_query_device_reply(
        x, xcb_input_xi_query_device(x, XCB_INPUT_DEVICE_ALL), NULL);
    if (!reply)
        return true;
    for (xcb_input_xi_device_info_iterator_t devices =
             xcb_input_xi_query_device_infos_iterator(reply);
         devices.rem && hold->count < MOUSE_HOLD_MAX; xcb_input_xi_device_info_next(&devices)) {
        if (devices.data->type == XCB_INPUT_DEVICE_TYPE_SLAVE_POINTER && !has_keys(devices.data) &&
            grab_device(desktop, devices.data->deviceid))
            hold->devices[hold->count++] = devices.data->deviceid;
    }
    return true;
}

void mouse_hold_end(struct mouse_hold *hold, const struct desktop *desktop)
{
    if (hold->count == 0)
        return;
    while (hold->count > 0)
        xcb_input_xi_ungrab_device(desktop->x, XCB_CURRENT_TIME, hold->devices[--hold->count]);
    xcb_flush(desktop->x);
}
