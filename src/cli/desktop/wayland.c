#include "cli/desktop/wayland.h"

#include <stdlib.h>
#include <string.h>
#include <wayland-client.h>

#include "base/units.h"

#define OUTPUTS_MAX 16
/* A compositor's rate within this much of XWayland's belongs to the same monitor. */
#define NEAR_PERCENT 2

struct search {
    int64_t goal_uhz;
    int64_t best_uhz;
    struct wl_output *outputs[OUTPUTS_MAX];
    int count;
};

static void on_geometry(void *data, struct wl_output *output, int32_t x, int32_t y, int32_t width,
                        int32_t height, int32_t subpixel, const char *make, const char *model,
                        int32_t transform)
{
}

static void on_mode(void *data, struct wl_output *output, uint32_t flags, int32_t width,
                    int32_t height, int32_t refresh_mhz)
{
    struct search *search = data;
    int64_t rate_uhz = clamp64((int64_t)refresh_mhz * 1000, 0, UINT32_MAX);
    if ((flags & WL_OUTPUT_MODE_CURRENT) &&
        llabs(rate_uhz - search->goal_uhz) < llabs(search->best_uhz - search->goal_uhz))
        search->best_uhz = rate_uhz;
}

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    static const struct wl_output_listener listener = {.geometry = on_geometry, .mode = on_mode};
    struct search *search = data;
    if (strcmp(interface, wl_output_interface.name) != 0 || search->count == OUTPUTS_MAX)
        return;
    struct wl_output *output = wl_registry_bind(registry, name, &wl_output_interface, 1);
    wl_output_add_listener(output, &listener, search);
    search->outputs[search->count++] = output;
}

static void on_global_remove(void *data, struct wl_registry *registry, uint32_t name)
{
}

uint32_t wayland_refresh(uint32_t estimate_uhz)
{
    static const struct wl_registry_listener listener = {on_global, on_global_remove};
    /* A connection that was handed down in WAYLAND_SOCKET is the game's to use. */
    const char *name = getenv("WAYLAND_SOCKET") ? NULL : getenv("WAYLAND_DISPLAY");
    struct wl_display *display =
        name && (*name == '/' || getenv("XDG_RUNTIME_DIR")) ? wl_display_connect(name) : NULL;
    if (!display)
        return estimate_uhz;
    struct search search = {.goal_uhz = estimate_uhz ? estimate_uhz : UINT32_MAX};
    struct wl_registry *registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &listener, &search);
    /* The first round trip brings the outputs, and the second their modes. */
    if (wl_display_roundtrip(display) >= 0)
        wl_display_roundtrip(display);
    while (search.count > 0)
        wl_output_destroy(search.outputs[--search.count]);
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    bool is_near = llabs(search.best_uhz - search.goal_uhz) * 100 < search.goal_uhz * NEAR_PERCENT;
    return is_near || !estimate_uhz ? (uint32_t)search.best_uhz : estimate_uhz;
}
