#include "options/options.h"

#include <string.h>

bool options_list_names(const char *list, const char *path)
{
    for (; *(list += strspn(list, ", ")); list += strcspn(list, ",")) {
        size_t length = strcspn(list, ",");
        while (list[length - 1] == ' ')
            length--;
        if (text_same_name(list, length, text_program_name(path)) ||
            text_same_name(list, length, path))
            return true;
    }
    return false;
}

struct ratio options_cap(const struct options *options, struct circumstances now)
{
    bool saves = options->battery.source && now.on_battery;
    struct ratio cap = rate_resolve(saves ? options->battery.fps : options->fps, now.refresh_uhz);
    if (!now.in_background)
        return cap;
    struct ratio low = rate_resolve(options->background_fps, now.refresh_uhz);
    return low.num && (!cap.num || ratio_value(low) < ratio_value(cap)) ? low : cap;
}

bool options_use_refresh(const struct options *options)
{
    return options->fps.divisor || options->background_fps.divisor ||
           (options->battery.source && options->battery.fps.divisor);
}

bool options_use_keys(const struct options *options)
{
    bool uses = false;
    for (int i = 0; i < HOTKEY_COUNT; i++)
        uses |= options->keys[i] != NULL;
    return uses;
}

int options_vsync(const struct options *options)
{
    if (options->vsync.mode == VSYNC_UNSET && options->uncap != UNCAP_OFF)
        return VSYNC_OFF;
    return options->vsync.mode;
}

int options_vulkan_vsync(const struct options *options)
{
    return options->vsync.vulkan_mode == VSYNC_UNSET ? options_vsync(options)
                                                     : options->vsync.vulkan_mode;
}

bool options_drive_clock(const struct options *options)
{
    return options->dt_ns || options->max_dt_ns || options->even_dt;
}

bool options_bend_time(const struct options *options)
{
    return options->speed != 1.0 || options_drive_clock(options) || options->uncap == UNCAP_AUTO ||
           options->uncap == UNCAP_WARP;
}
