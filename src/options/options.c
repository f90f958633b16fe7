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

/* Scales the lower of the cap and vsync's rate, which is the rate that the game has at speed 1. */
static struct ratio follow_speed(struct ratio cap, uint32_t vsync_uhz, double speed)
{
    double fps = (double)vsync_uhz / MICROHERTZ;
    if (cap.num && (!vsync_uhz || ratio_value(cap) < fps))
        fps = ratio_value(cap);
    if (fps == 0)
        return cap;
    return (struct ratio){clamp64((int64_t)(fps * speed * MICROHERTZ + 0.5),
                                  (int64_t)(FPS_MIN * MICROHERTZ), (int64_t)(FPS_MAX * MICROHERTZ)),
                          MICROHERTZ};
}

struct ratio options_cap(const struct options *options, struct circumstances now)
{
    bool saves = options->battery.source && now.on_battery;
    struct ratio cap = rate_resolve(saves ? options->battery.fps : options->fps, now.refresh_uhz);
    if (options->cap_follows_speed && options->speed != 1)
        cap = follow_speed(cap, now.vsync_uhz, options->speed);
    if (!now.in_background)
        return cap;
    struct ratio low = rate_resolve(options->background_fps, now.refresh_uhz);
    return low.num && (!cap.num || ratio_value(low) < ratio_value(cap)) ? low : cap;
}

bool options_outrun_vsync(const struct options *options, struct circumstances now)
{
    now.in_background = false;
    return options->cap_follows_speed && options->speed > 1 && options_cap(options, now).num;
}

const char *options_key(const struct options *options, enum hotkey hotkey)
{
    static const char *const defaults[HOTKEY_COUNT] = {
        [HOTKEY_SLOW_MOTION] = "Alt+1",  [HOTKEY_SLOWER] = "Alt+2", [HOTKEY_FASTER] = "Alt+3",
        [HOTKEY_FAST_FORWARD] = "Alt+4", [HOTKEY_PAUSE] = "Alt+5",  [HOTKEY_STEP] = "Alt+6",
        [HOTKEY_CYCLE] = "Alt+7",        [HOTKEY_HUD] = "Alt+8",    [HOTKEY_LOG] = "Alt+9",
        [HOTKEY_NORMAL] = "Alt+0",
    };
    const char *key = options->keys[hotkey];
    if (!key)
        return options->hotkeys ? defaults[hotkey] : NULL;
    return *key ? key : NULL;
}

bool options_grab_keys(const struct options *options)
{
    return options->grab_keys == CHOICE_UNSET ? options->hotkeys : options->grab_keys == CHOICE_ON;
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
        uses |= options_key(options, (enum hotkey)i) != NULL;
    return uses;
}

int options_asked_vsync(const struct options *options)
{
    if (options->vsync.mode == VSYNC_UNSET && options->uncap != UNCAP_OFF)
        return VSYNC_OFF;
    return options->vsync.mode;
}

static int lifted(const struct options *options, int vsync)
{
    return options->lifts_vsync && vsync != VSYNC_MAILBOX ? VSYNC_OFF : vsync;
}

int options_vsync(const struct options *options)
{
    return lifted(options, options_asked_vsync(options));
}

int options_vulkan_vsync(const struct options *options)
{
    return options->vsync.vulkan_mode == VSYNC_UNSET ? options_vsync(options)
                                                     : lifted(options, options->vsync.vulkan_mode);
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
