#include "options/strangle.h"

#include <string.h>

/* Its numbers mean one thing in OpenGL and another in Vulkan. */
static bool parse_vsync(struct options *options, const char *text)
{
    static const int in_vulkan[] = {VSYNC_OFF, VSYNC_MAILBOX, VSYNC_ON, VSYNC_ADAPTIVE};
    if (!option_parse(option_named("vsync"), options, text_is(text, "-1") ? "adaptive" : text))
        return false;
    struct ratio number;
    if (text_read_ratio(text, &number) && options->vsync < (int)COUNT_OF(in_vulkan))
        options->vulkan_vsync = in_vulkan[options->vsync];
    return true;
}

static void offer_battery_fps(struct options *to, const struct options *from,
                              enum battery_source source)
{
    if (from->battery_source && to->battery_source <= source) {
        to->battery_source = source;
        to->battery_fps = from->battery_fps;
    }
}

static void take_fps(struct options *to, const struct options *from)
{
    to->fps = from->fps;
    offer_battery_fps(to, from, BATTERY_STRANGLE_PAIR);
}

static void take_battery_fps(struct options *to, const struct options *from)
{
    offer_battery_fps(to, from, BATTERY_STRANGLE);
}

static void take_vsync(struct options *to, const struct options *from)
{
    to->vsync = from->vsync;
    to->vulkan_vsync = from->vulkan_vsync;
}

static void take_finish(struct options *to, const struct options *from)
{
    to->finish = from->finish;
}

static const struct {
    const char *name;
    const char *option;
    void (*take)(struct options *to, const struct options *from);
} variables[] = {
    {"STRANGLE_FPS", "fps", take_fps},
    {"STRANGLE_FPS_BATTERY", "battery-fps", take_battery_fps},
    {"STRANGLE_VSYNC", "vsync", take_vsync},
    {"STRANGLE_GLFINISH", "finish", take_finish},
};

const char *strangle_variable(const struct option_spec *spec)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        if (strcmp(variables[i].option, spec->name) == 0)
            return variables[i].name;
    }
    return NULL;
}

enum variable_result strangle_apply_variable(struct options *options, const char *entry, char *why,
                                             size_t size)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = variables[i].name;
        size_t length = strlen(name);
        if (!text_starts_with(entry, name) || entry[length] != '=' || !entry[length + 1])
            continue;
        const char *value = entry + length + 1;
        const struct option_spec *spec = option_named(variables[i].option);
        struct options theirs = OPTIONS_DEFAULT;
        if (!(variables[i].take == take_vsync ? parse_vsync(&theirs, value)
                                              : option_parse(spec, &theirs, value))) {
            option_explain(spec, name, value, why, size);
            return VARIABLE_BAD;
        }
        if (!(options->given & option_bit(spec)))
            variables[i].take(options, &theirs);
        options->is_asked = true;
    }
    return VARIABLE_FINE;
}
