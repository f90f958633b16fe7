#include "cli/desktop/monitor.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <xcb/randr.h>
#include <xcb/xcbext.h>

#include "cli/desktop/wayland.h"
#include "options/rate.h"

typedef xcb_randr_get_screen_resources_current_reply_t screen_resources;

static uint32_t rate_of_mode(const screen_resources *resources, xcb_randr_mode_t id)
{
    const xcb_randr_mode_info_t *mode = xcb_randr_get_screen_resources_current_modes(resources);
    for (int left = resources->num_modes; left > 0; left--, mode++) {
        double dots = (double)mode->htotal * mode->vtotal;
        dots *= mode->mode_flags & XCB_RANDR_MODE_FLAG_DOUBLE_SCAN ? 2 : 1;
        dots /= mode->mode_flags & XCB_RANDR_MODE_FLAG_INTERLACE ? 2 : 1;
        double rate_uhz = dots > 0 ? (double)mode->dot_clock * MICROHERTZ / dots + 0.5 : 0;
        if (mode->id == id && rate_uhz < UINT32_MAX)
            return (uint32_t)rate_uhz;
    }
    return 0;
}

static int64_t overlap(int from, int length, int other_from, int other_length)
{
    return max64(min64(from + length, other_from + other_length) - max64(from, other_from), 0);
}

static int64_t score(const xcb_randr_get_crtc_info_reply_t *crtc, struct area window,
                     xcb_randr_output_t primary)
{
    int64_t points = 1 + 2 * overlap(crtc->x, crtc->width, window.x, window.width) *
                             overlap(crtc->y, crtc->height, window.y, window.height);
    for (int i = 0; i < crtc->num_outputs; i++)
        points += xcb_randr_get_crtc_info_outputs(crtc)[i] == primary;
    return points;
}

static uint32_t rate_of_best(const struct desktop *desktop, const screen_resources *resources)
{
    xcb_connection_t *x = desktop->x;
    g_autofree xcb_randr_get_output_primary_reply_t *primary =
        xcb_randr_get_output_primary_reply(x, xcb_randr_get_output_primary(x, desktop->root), NULL);
    uint32_t rate_uhz = 0;
    int64_t best = 0;
    for (int i = 0; i < resources->num_crtcs; i++) {
        xcb_randr_crtc_t id = xcb_randr_get_screen_resources_current_crtcs(resources)[i];
        g_autofree xcb_randr_get_crtc_info_reply_t *crtc = xcb_randr_get_crtc_info_reply(
            x, xcb_randr_get_crtc_info(x, id, resources->config_timestamp), NULL);
        int64_t points =
            crtc && crtc->mode ? score(crtc, desktop->window, primary ? primary->output : 0) : 0;
        if (points > best) {
            best = points;
            rate_uhz = rate_of_mode(resources, crtc->mode);
        }
    }
    return rate_uhz;
}

/* From version 23.1 XWayland has an extension of its name. Before that, it names its outputs after
 * itself. */
static bool is_xwayland(const struct desktop *desktop, const screen_resources *resources)
{
    static xcb_extension_t extension = {"XWAYLAND", 0};
    xcb_connection_t *x = desktop->x;
    if (resources->num_outputs == 0 || desktop_has(desktop, &extension))
        return resources->num_outputs > 0;
    xcb_randr_output_t first = *xcb_randr_get_screen_resources_current_outputs(resources);
    g_autofree xcb_randr_get_output_info_reply_t *output = xcb_randr_get_output_info_reply(
        x, xcb_randr_get_output_info(x, first, resources->config_timestamp), NULL);
    size_t length = strlen(extension.name);
    return output && output->name_len >= length &&
           memcmp(xcb_randr_get_output_info_name(output), extension.name, length) == 0;
}

uint32_t monitor_refresh(const struct desktop *desktop)
{
    xcb_connection_t *x = desktop->x;
    if (!desktop_has(desktop, &xcb_randr_id))
        return wayland_refresh(0);
    free(xcb_randr_query_version_reply(x, xcb_randr_query_version(x, 1, 3), NULL));
    /* Unlike the request without "current", this does not make the server probe its connectors. */
    g_autofree screen_resources *resources = xcb_randr_get_screen_resources_current_reply(
        x, xcb_randr_get_screen_resources_current(x, desktop->root), NULL);
    uint32_t rate_uhz = resources ? rate_of_best(desktop, resources) : 0;
    /* XWayland makes up a standard mode near the real one: 59.96 for 60. */
    if (resources && is_xwayland(desktop, resources))
        rate_uhz = wayland_refresh(rate_uhz);
    return rate_uhz;
}
