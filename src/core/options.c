#include "core/options.h"

#include <stdio.h>
#include <string.h>

#include "core/strangle.h"
#include "core/timeline.h"

#define FPS_MIN 0.01
#define FPS_MAX 100000.0
#define VSYNC_MAX 16
#define DURATION_MAX_NS 3600e9
#define PATH_LIMIT 4000

static bool parse_switch(bool *out, const char *text)
{
    static const char *const words[] = {"0", "1", "off", "on", "no", "yes", "false", "true"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_is(text, words[i])) {
            *out = i % 2;
            return true;
        }
    }
    return false;
}

static bool parse_number(struct ratio *out, const char *text, const char *unit)
{
    const char *rest = text_read_ratio(text, out);
    return rest && text_is(rest, unit);
}

static bool parse_rate(struct ratio *out, const char *text)
{
    *out = (struct ratio){0, 1};
    if (!text_is(text, "off") && !parse_number(out, text, ""))
        return false;
    return out->num == 0 || (ratio_value(*out) >= FPS_MIN && ratio_value(*out) <= FPS_MAX);
}

static bool parse_battery_fps(struct options *options, const char *text)
{
    struct ratio fps;
    if (!parse_rate(&fps, text))
        return false;
    options->battery_fps = fps;
    options->battery_source = BATTERY_OURS;
    return true;
}

/* "60:30" also sets the rate on battery, unless that has a variable of its own. */
static bool parse_fps(struct options *options, const char *text)
{
    const char *colon = strchr(text, ':');
    char first[32] = "";
    struct ratio fps;
    struct ratio second;
    if (colon && (size_t)(colon - text) < sizeof(first))
        memcpy(first, text, (size_t)(colon - text));
    if (!parse_rate(&fps, colon ? first : text) || (colon && !parse_rate(&second, colon + 1)))
        return false;
    options->fps = fps;
    if (options->battery_source == BATTERY_STRANGLE_PAIR)
        options->battery_source = BATTERY_UNSET;
    if (colon && !(options->given & option_bit(option_find("battery-fps", strlen("battery-fps")))))
        parse_battery_fps(options, colon + 1);
    return true;
}

static bool parse_pace(struct options *options, const char *text)
{
    if (text_is(text, "auto"))
        options->pace = PACE_AUTO;
    else if (text_is(text, "smooth"))
        options->pace = PACE_SMOOTH;
    else if (text_is(text, "latency"))
        options->pace = PACE_LATENCY;
    else
        return false;
    return true;
}

static bool parse_vsync(struct options *options, const char *text)
{
    bool on;
    struct ratio every;
    if (parse_switch(&on, text))
        options->vsync = on ? VSYNC_ON : VSYNC_OFF;
    else if (text_is(text, "adaptive"))
        options->vsync = VSYNC_ADAPTIVE;
    else if (text_is(text, "mailbox"))
        options->vsync = VSYNC_MAILBOX;
    else if (parse_number(&every, text, "") && every.den == 1 && every.num <= VSYNC_MAX)
        options->vsync = (int)every.num;
    else
        return false;
    options->vulkan_vsync = VSYNC_UNSET;
    return true;
}

static bool parse_uncap(struct options *options, const char *text)
{
    bool on = true;
    if (text_is(text, "auto") || parse_switch(&on, text))
        options->uncap = on ? UNCAP_AUTO : UNCAP_OFF;
    else if (text_is(text, "skip"))
        options->uncap = UNCAP_SKIP;
    else if (text_is(text, "warp"))
        options->uncap = UNCAP_WARP;
    else
        return false;
    return true;
}

static bool parse_speed(struct options *options, const char *text)
{
    struct ratio speed;
    if (parse_number(&speed, text, "%"))
        speed.den *= 100;
    else if (!parse_number(&speed, text, ""))
        return false;
    if (!timeline_speed_valid(ratio_value(speed)))
        return false;
    options->speed = ratio_value(speed);
    return true;
}

/* Reads a duration that ends at `stop`: "16ms", "1/30", "0.5s". A bare number is seconds, so one of
 * 1 or more is refused: "50" was more likely meant as milliseconds. */
static bool parse_duration(int64_t *out, const char *text, char stop)
{
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"", 1e9}};
    struct ratio number;
    const char *rest = text_read_ratio(text, &number);
    char unit[8] = "";
    size_t length = rest ? strcspn(rest, (char[]){stop, '\0'}) : 0;
    if (!rest || length >= sizeof(unit))
        return false;
    memcpy(unit, rest, length);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        double ns = ratio_value(number) * units[i].ns;
        if (!text_is(unit, units[i].name) || (!units[i].name[0] && ns >= 1e9))
            continue;
        if (number.num != 0 && (ns < 1e3 || ns > DURATION_MAX_NS))
            return false;
        *out = (int64_t)(ns + 0.5);
        return true;
    }
    return false;
}

static bool parse_duration_or_off(int64_t *out, const char *text)
{
    return parse_duration(out, text_is(text, "off") ? "0" : text, '\0');
}

static bool parse_dt(struct options *options, const char *text)
{
    return parse_duration_or_off(&options->dt_ns, text);
}

static bool parse_max_dt(struct options *options, const char *text)
{
    return parse_duration_or_off(&options->max_dt_ns, text);
}

static bool parse_load(struct options *options, const char *text)
{
    return parse_duration_or_off(&options->load_ns, text);
}

static bool parse_hitch(struct options *options, const char *text)
{
    int64_t length_ns = 0;
    int64_t period_ns = 0;
    const char *at = strchr(text, '@');
    bool off = text_is(text, "off") || text_is(text, "0");
    if (!off && !(at && parse_duration(&length_ns, text, '@') &&
                  parse_duration(&period_ns, at + 1, '\0') && length_ns < period_ns))
        return false;
    options->hitch_ns = length_ns;
    options->hitch_period_ns = period_ns;
    return true;
}

static bool parse_list(const char **out, const char *text)
{
    if (text[strspn(text, ", ")] == '\0')
        return false;
    *out = text;
    return true;
}

static bool parse_only(struct options *options, const char *text)
{
    return parse_list(&options->only, text);
}

static bool parse_except(struct options *options, const char *text)
{
    return parse_list(&options->except, text);
}

static bool parse_log(struct options *options, const char *text)
{
    if (text[0] == '\0' || strlen(text) > PATH_LIMIT)
        return false;
    options->log = text;
    return true;
}

static bool parse_finish(struct options *options, const char *text)
{
    return parse_switch(&options->finish, text);
}

static bool parse_quiet(struct options *options, const char *text)
{
    return parse_switch(&options->quiet, text);
}

static bool parse_verbose(struct options *options, const char *text)
{
    return parse_switch(&options->verbose, text);
}

static bool parse_disable(struct options *options, const char *text)
{
    return parse_switch(&options->disable, text);
}

#define DURATION                                                                                   \
    "a time from 1us to 3600s with its unit (16ms, 0.5s), a fraction of a second (1/30), or off"
#define NAMES "program names, separated by commas"
#define SWITCH NULL, "on", "on/off, 1/0, yes/no or true/false"

const struct option_spec option_specs[] = {
    {"fps", OPTION_PREFIX "FPS", "RATE", NULL,
     "a rate from 0.01 to 100000 (60, 59.94, 60000/1001), 0 or off",
     "Cap the frame rate, in real time: 60, 59.94, 60000/1001, off.", parse_fps},
    {"battery-fps", OPTION_PREFIX "BATTERY_FPS", "RATE", NULL,
     "a rate from 0.01 to 100000 (30, 29.97), 0 or off",
     "The cap while on battery. --fps 60:30 sets both.", parse_battery_fps},
    {"pace", OPTION_PREFIX "PACE", "MODE", NULL, "auto, smooth or latency",
     "Where the cap waits. smooth: before showing a frame, for even\n"
     "frames. latency: after it, for fresh ones. auto (the default):\n"
     "predicts the game's work, to give both.",
     parse_pace},
    {"vsync", OPTION_PREFIX "VSYNC", "MODE", NULL,
     "off, on, adaptive, mailbox, or N up to 16 for every Nth refresh",
     "Force vsync, whatever the game asks for: off, on, adaptive,\n"
     "mailbox, or N for every Nth refresh.",
     parse_vsync},
    {"finish", OPTION_PREFIX "FINISH", SWITCH, "Wait for the GPU after each frame.", parse_finish},
    {"uncap", OPTION_PREFIX "UNCAP", "MODE", "auto", "auto, skip, warp or off",
     "Lift vsync and the game's own limiter. skip: cut its sleep short.\n"
     "warp: move the clock over its wait, so the game runs fast.\n"
     "auto (the default): skip, and warp only if that gains nothing.",
     parse_uncap},
    {"speed", OPTION_PREFIX "SPEED", "FACTOR", NULL,
     "a factor from 0.01 to 100 (0.5, 2) or a percentage (50%)",
     "Run the game's clocks and waits at this rate: 0.01 to 100, or 50%.", parse_speed},
    {"dt", OPTION_PREFIX "DT", "TIME", NULL, DURATION,
     "Advance the game's clock by exactly this each frame (1/30, 16ms):\n"
     "any game becomes frame-locked.",
     parse_dt},
    {"max-dt", OPTION_PREFIX "MAX_DT", "TIME", NULL, DURATION,
     "Let no frame advance it by more (50ms): a hitch slows the game\n"
     "instead of breaking its physics.",
     parse_max_dt},
    {"load", OPTION_PREFIX "LOAD", "TIME", NULL, DURATION,
     "Add this much real time to each frame (20ms): a slower machine.", parse_load},
    {"hitch", OPTION_PREFIX "HITCH", "TIME@GAP", NULL,
     "a length and a longer period, each with its unit (250ms@5s), or off",
     "Stall for this long, this often: 250ms@5s.", parse_hitch},
    {"log", OPTION_PREFIX "LOG", "PATH", NULL, "the path of a file, or of an existing directory",
     "Write each frame's times as CSV, to this file or into this\n"
     "directory. An existing log is never overwritten.",
     parse_log},
    {"only", OPTION_PREFIX "ONLY", "NAMES", NULL, NAMES,
     "Affect only these programs of the launch: game,game.exe.", parse_only},
    {"except", OPTION_PREFIX "EXCEPT", "NAMES", NULL, NAMES, "Affect all but these programs.",
     parse_except},
    {"quiet", OPTION_PREFIX "QUIET", SWITCH, "Print errors only.", parse_quiet},
    {"verbose", OPTION_PREFIX "VERBOSE", SWITCH, "Also print what is hooked, and how.",
     parse_verbose},
    {"disable", OPTION_PREFIX "DISABLE", SWITCH, "Run the game untouched.", parse_disable},
    {0},
};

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

const struct option_spec *option_nearest(const char *name, size_t length)
{
    const struct option_spec *nearest = option_specs;
    size_t least = SIZE_MAX;
    /* By their spelling these would lead to --uncap, their opposite. */
    if (text_same_name(name, length, "cap") || text_same_name(name, length, "limit"))
        return option_find("fps", strlen("fps"));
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
        if (spec->parse(options, value)) {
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
