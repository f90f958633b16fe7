#include "options/options.h"

#include <stdio.h>
#include <string.h>

#include "options/strangle.h"
#include "options/values.h"

#ifdef TICKWARP_LIBRARY
#define HELP(text) NULL
#else
#define HELP(text) text
#endif

#define DURATION                                                                                   \
    "a time from 1us to 3600s with its unit (16ms, 0.5s), a fraction of a second (1/30), or off"
#define SECOND_RATE "a rate from 0.01 to 100000 (30, 29.97, refresh/2), 0 or off"
#define NAMES "program names, separated by commas"
#define FACTOR "a factor from 0.01 to 100 (0.5, 2) or a percentage (50%)"
#define SPAN(first, last)                                                                          \
    offsetof(struct options, first), offsetof(struct options, last) +                              \
                                         sizeof(((struct options *)0)->last) -                     \
                                         offsetof(struct options, first)
#define FIELD(name) SPAN(name, name), OPTION_SHIM
#define LAUNCHERS(name) SPAN(name, name), OPTION_LAUNCHER
#define KEY(name, variable, hotkey, help)                                                          \
    {                                                                                              \
        "key-" name, OPTION_PREFIX "KEY_" variable, "KEY", NULL,                                   \
            "a key by its X name, after any of Shift, Ctrl, Alt and Super (F9, Shift+F9), or off", \
            HELP(help), value_key, SPAN(keys[hotkey], keys[hotkey]), OPTION_KEY                    \
    }
#define SWITCH NULL, "on", "on/off, 1/0, yes/no or true/false"

const struct option_spec option_specs[] = {
    {"fps", OPTION_PREFIX "FPS", "RATE", NULL,
     "a rate from 0.01 to 100000 (60, 59.94, 60000/1001), 0 or off; or refresh, refresh/2 or "
     "refresh-3",
     HELP("Cap the frame rate, in real time: 60, 59.94, 60000/1001, off; or by\n"
          "the monitor: refresh, refresh/2, refresh-3."),
     value_rate, FIELD(fps)},
    {"battery-fps", OPTION_PREFIX "BATTERY_FPS", "RATE", NULL, SECOND_RATE,
     HELP("The cap while on battery. --fps 60:30 sets both."), value_rate,
     SPAN(battery_fps, battery_source), OPTION_SHIM},
    {"background-fps", OPTION_PREFIX "BACKGROUND_FPS", "RATE", NULL, SECOND_RATE,
     HELP("The cap while the game's window does not have the focus."), value_rate,
     LAUNCHERS(background_fps)},
    {"pace", OPTION_PREFIX "PACE", "MODE", NULL, "auto, smooth or latency",
     HELP("Where the cap waits. smooth: before showing a frame, for even\n"
          "frames. latency: after it, for fresh ones. auto (the default):\n"
          "predicts the game's work, to give both."),
     value_pace, FIELD(pace)},
    {"vsync", OPTION_PREFIX "VSYNC", "MODE", NULL,
     "off, on, adaptive, mailbox, or N up to 16 for every Nth refresh",
     HELP("Force vsync, whatever the game asks for: off, on, adaptive,\n"
          "mailbox, or N for every Nth refresh."),
     value_vsync, SPAN(vsync, vulkan_vsync), OPTION_SHIM},
    {"finish", OPTION_PREFIX "FINISH", SWITCH, HELP("Wait for the GPU after each frame."),
     value_switch, FIELD(finish)},
    {"uncap", OPTION_PREFIX "UNCAP", "MODE", "auto", "auto, skip, warp or off",
     HELP("Lift vsync and the game's own limiter. skip: cut its sleep short.\n"
          "warp: move the clock over its wait, so the game runs fast.\n"
          "auto (the default): skip, and warp only if that gains nothing."),
     value_uncap, FIELD(uncap)},
    {"speed", OPTION_PREFIX "SPEED", "FACTOR", NULL, FACTOR,
     HELP("Run the game's clocks and waits at this rate: 0.01 to 100, or 50%."), value_speed,
     FIELD(speed)},
    {"dt", OPTION_PREFIX "DT", "TIME", NULL, DURATION,
     HELP("Advance the game's clock by exactly this each frame (1/30, 16ms):\n"
          "any game becomes frame-locked."),
     value_duration, FIELD(dt_ns)},
    {"max-dt", OPTION_PREFIX "MAX_DT", "TIME", NULL, DURATION,
     HELP("Let no frame advance it by more (50ms): a hitch slows the game\n"
          "instead of breaking its physics."),
     value_duration, FIELD(max_dt_ns)},
    {"load", OPTION_PREFIX "LOAD", "TIME", NULL, DURATION,
     HELP("Add this much real time to each frame (20ms): a slower machine."), value_duration,
     FIELD(load_ns)},
    {"hitch", OPTION_PREFIX "HITCH", "TIME@GAP", NULL,
     "a length and a longer period, each with its unit (250ms@5s), or off",
     HELP("Stall for this long, this often: 250ms@5s."), value_hitch,
     SPAN(hitch_ns, hitch_period_ns), OPTION_SHIM},
    {"log", OPTION_PREFIX "LOG", "PATH", NULL, "the path of a file, or of an existing directory",
     HELP("Write each frame's times as CSV, to this file or into this\n"
          "directory. An existing log is never overwritten."),
     value_path, FIELD(log)},
    {"only", OPTION_PREFIX "ONLY", "NAMES", NULL, NAMES,
     HELP("Affect only these programs of the launch: game,game.exe."), value_names, FIELD(only)},
    {"except", OPTION_PREFIX "EXCEPT", "NAMES", NULL, NAMES, HELP("Affect all but these programs."),
     value_names, FIELD(except)},
    {"quiet", OPTION_PREFIX "QUIET", SWITCH, HELP("Print errors only."), value_switch,
     FIELD(quiet)},
    {"verbose", OPTION_PREFIX "VERBOSE", SWITCH, HELP("Also print what is hooked, and how."),
     value_switch, FIELD(verbose)},
    {"disable", OPTION_PREFIX "DISABLE", SWITCH, HELP("Run the game untouched."), value_switch,
     FIELD(disable)},
    KEY("cycle", "CYCLE", HOTKEY_CYCLE, "Go to the next cap of --fps-list."),
    KEY("faster", "FASTER", HOTKEY_FASTER, "Raise the speed by a notch."),
    KEY("slower", "SLOWER", HOTKEY_SLOWER, "Lower it by a notch."),
    KEY("normal", "NORMAL", HOTKEY_NORMAL, "Set it to 1."),
    KEY("fast-forward", "FAST_FORWARD", HOTKEY_FAST_FORWARD,
        "Run at the speed of --fast-forward while held."),
    KEY("pause", "PAUSE", HOTKEY_PAUSE, "Pause, or resume."),
    KEY("step", "STEP", HOTKEY_STEP, "Show one more frame, and pause."),
    KEY("log", "LOG", HOTKEY_LOG, "Start a log, or stop it."),
    {"fps-list", OPTION_PREFIX "FPS_LIST", "RATES", NULL,
     "rates with commas or spaces between them, and dots for decimals (30,59.94,refresh,off)",
     HELP("The caps for --key-cycle; by default " FPS_LIST_DEFAULT "."), value_rates,
     LAUNCHERS(fps_list)},
    {"log-to", OPTION_PREFIX "LOG_TO", "PATH", NULL,
     "the path of a file, or of an existing directory",
     HELP("Where --key-log writes; by default as --log, or else into your home."), value_path,
     LAUNCHERS(log_to)},
    {"fast-forward", OPTION_PREFIX "FAST_FORWARD", "FACTOR", NULL, FACTOR,
     HELP("The speed for --key-fast-forward; by default 4."), value_speed, LAUNCHERS(fast_forward)},
    {0},
};
_Static_assert(COUNT_OF(option_specs) <= OPTIONS_MAX, "each needs a bit");

static bool names_equal(const char *name, size_t length, const char *known)
{
    return strncmp(name, known, length) == 0 && known[length] == '\0';
}

const struct option_spec *option_find(const char *name, size_t length)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (names_equal(name, length, spec->name))
            return spec;
    }
    return NULL;
}

const struct option_spec *option_named(const char *name)
{
    return option_find(name, strlen(name));
}

const struct option_spec *option_nearest(const char *name, size_t length)
{
    const struct option_spec *nearest = option_specs;
    size_t least = SIZE_MAX;
    /* By their spelling these would lead elsewhere, even to --uncap. */
    static const char *const caps[] = {"cap", "limit", "fps-limit", "fps-cap"};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        if (text_distance(name, length, caps[i]) == 0)
            return option_named("fps");
    }
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        /* Extra letters cost little, so that "fps-limit" and "verb" find their option. */
        size_t known = strlen(spec->name);
        size_t extra = known > length ? known - length : length - known;
        size_t cost = 3 * text_distance(name, length, spec->name) - 2 * extra;
        if (cost < least) {
            least = cost;
            nearest = spec;
        }
    }
    return nearest;
}

/* "60:30" also sets the rate on battery, unless that has a variable of its own. */
static bool parse_pair(struct options *options, const char *text, const char *colon)
{
    char first[RATE_TEXT_MAX] = "";
    struct rate_spec rates[2];
    if ((size_t)(colon - text) < sizeof(first))
        memcpy(first, text, (size_t)(colon - text));
    if (!rate_parse(&rates[0], first) || !rate_parse(&rates[1], colon + 1))
        return false;
    options->fps = rates[0];
    if (!(options->given & option_bit(option_named("battery-fps")))) {
        options->battery_fps = rates[1];
        options->battery_source = BATTERY_OURS;
    }
    return true;
}

bool option_parse(const struct option_spec *spec, struct options *options, const char *text)
{
    bool is_fps = spec->offset == offsetof(struct options, fps);
    if (is_fps && strchr(text, ':'))
        return parse_pair(options, text, strchr(text, ':'));
    if (!spec->parse((char *)options + spec->offset, text))
        return false;
    if (is_fps && options->battery_source == BATTERY_STRANGLE_PAIR)
        options->battery_source = BATTERY_UNSET;
    if (spec->offset == offsetof(struct options, battery_fps))
        options->battery_source = BATTERY_OURS;
    return true;
}

void option_reset(const struct option_spec *spec, struct options *options)
{
    static const struct options defaults = OPTIONS_DEFAULT;
    memcpy((char *)options + spec->offset, (const char *)&defaults + spec->offset, spec->size);
}

void option_explain(const struct option_spec *spec, const char *spelling, const char *value,
                    char *out, size_t size)
{
    snprintf(out, size, "bad value '%.80s' for %s: %s takes %s", value, spelling, spec->name,
             spec->accepts);
}

enum variable_result options_apply_variable(struct options *options, const char *entry, char *why,
                                            size_t size)
{
    const size_t prefix = strlen(OPTION_PREFIX);
    if (strncmp(entry, OPTION_PREFIX, prefix) != 0)
        return entry[0] == 'S' ? strangle_apply_variable(options, entry, why, size) : VARIABLE_FINE;
    size_t length = strcspn(entry, "=");
    if (!entry[length] || !entry[length + 1] || names_equal(entry, length, PAGE_VARIABLE))
        return VARIABLE_FINE;

    const char *value = entry + length + 1;
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (!names_equal(entry, length, spec->variable))
            continue;
        if (option_parse(spec, options, value)) {
            options->is_asked = true;
            options->given |= option_bit(spec);
            return VARIABLE_FINE;
        }
        option_explain(spec, spec->variable, value, why, size);
        return VARIABLE_BAD;
    }
    snprintf(why, size, "unknown variable %.*s is ignored; did you mean %s?",
             (int)min64((int64_t)length, 80), entry,
             option_nearest(entry + prefix, length - prefix)->variable);
    return VARIABLE_UNKNOWN;
}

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
    bool saves = options->battery_source && now.on_battery;
    struct ratio cap = rate_resolve(saves ? options->battery_fps : options->fps, now.refresh_uhz);
    if (!now.in_background)
        return cap;
    struct ratio low = rate_resolve(options->background_fps, now.refresh_uhz);
    return low.num && (!cap.num || ratio_value(low) < ratio_value(cap)) ? low : cap;
}

bool options_use_refresh(const struct options *options)
{
    return options->fps.divisor || options->background_fps.divisor ||
           (options->battery_source && options->battery_fps.divisor);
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
    if (options->vsync == VSYNC_UNSET && options->uncap != UNCAP_OFF)
        return VSYNC_OFF;
    return options->vsync;
}

int options_vulkan_vsync(const struct options *options)
{
    return options->vulkan_vsync == VSYNC_UNSET ? options_vsync(options) : options->vulkan_vsync;
}

bool options_bend_time(const struct options *options)
{
    return options->speed != 1.0 || options->dt_ns || options->max_dt_ns ||
           options->uncap == UNCAP_AUTO || options->uncap == UNCAP_WARP;
}
