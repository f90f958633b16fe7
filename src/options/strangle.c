#include "options/strangle.h"

#include <string.h>

static const char *const variables[OPTION_COUNT] = {
    [OPTION_FPS] = "STRANGLE_FPS",
    [OPTION_BATTERY_FPS] = "STRANGLE_FPS_BATTERY",
    [OPTION_VSYNC] = "STRANGLE_VSYNC",
    [OPTION_FINISH] = "STRANGLE_GLFINISH",
};

const char *strangle_variable(const struct option_spec *spec)
{
    return variables[option_id(spec)];
}

static bool parse(const struct option_spec *spec, struct options *options, const char *text)
{
    /* To libstrangle a number is a swap interval in OpenGL, and a present mode in Vulkan. */
    static const int in_vulkan[] = {VSYNC_OFF, VSYNC_MAILBOX, VSYNC_ON, VSYNC_ADAPTIVE};
    if (option_id(spec) != OPTION_VSYNC)
        return option_parse(spec, options, text);
    if (!option_parse(spec, options, text_is(text, "-1") ? "adaptive" : text))
        return false;
    struct ratio number;
    if (text_read_ratio(text, &number) && options->vsync.mode < (int)COUNT_OF(in_vulkan))
        options->vsync.vulkan_mode = in_vulkan[options->vsync.mode];
    return true;
}

static void copy_option(enum option_id id, struct options *to, const struct options *from)
{
    enum battery_source source = id == OPTION_FPS ? BATTERY_STRANGLE_PAIR : BATTERY_STRANGLE;
    if (from->battery.source && to->battery.source <= source)
        to->battery = (struct battery_cap){from->battery.fps, source};
    if (id == OPTION_FPS)
        to->fps = from->fps;
    else if (id == OPTION_VSYNC)
        to->vsync = from->vsync;
    else if (id == OPTION_FINISH)
        to->finish = from->finish;
}

bool strangle_apply_variable(struct options *options, const char *entry, char *why, size_t size)
{
    size_t length = strcspn(entry, "=");
    for (enum option_id id = 0; id < OPTION_COUNT && entry[length] && entry[length + 1]; id++) {
        if (!variables[id] || !text_equals(entry, length, variables[id]))
            continue;
        const char *value = entry + length + 1;
        struct options parsed = OPTIONS_DEFAULT;
        if (!parse(&option_specs[id], &parsed, value)) {
            option_explain(&option_specs[id], variables[id], value, why, size);
            return false;
        }
        if (!options->given.has[id])
            copy_option(id, options, &parsed);
        options->has_variable = true;
    }
    return true;
}
