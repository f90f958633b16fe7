#include "options/table.h"

#include <stdio.h>
#include <string.h>

#include "options/values.h"

#define DURATION                                                                                   \
    "a time from 1us to 3600s with its unit (16ms, 0.5s), a fraction of a second (1/30), or off"
#define SECONDS "a time up to 24h, in seconds or with its unit (30, 500ms, 2min, 1h), or off"
#define SECOND_RATE "a rate from 0.01 to 100000 (30, 29.97, refresh/2), 0 or off"
#define NAMES "program names, separated by commas"
#define FACTOR "a factor from 0.01 to 100 (0.5, 2) or a percentage (50%)"
#define PATH "the path of a file, or of an existing directory"
#define SWITCH NULL, "on", "on/off, 1/0, yes/no or true/false"

#define FIELD(name) offsetof(struct options, name), sizeof(((struct options *)0)->name)
#define FOR_SHIM(field) FIELD(field), OPTION_SHIM
#define FOR_LAUNCHER(field) FIELD(field), OPTION_LAUNCHER
#define KEY(id, name, help)                                                                        \
    [OPTION_KEY_##id] = {                                                                          \
        "key-" name,                                                                               \
        OPTION_PREFIX "KEY_" #id,                                                                  \
        "KEY",                                                                                     \
        NULL,                                                                                      \
        "a key by its X name, after any of Shift, Ctrl, Alt and Super (F9, Shift+F9), or off",     \
        help,                                                                                      \
        value_key,                                                                                 \
        FIELD(keys[HOTKEY_##id]),                                                                  \
        OPTION_KEY}

const struct option_spec option_specs[OPTION_COUNT + 1] = {
    [OPTION_FPS] =
        {"fps", OPTION_PREFIX "FPS", "RATE", NULL,
         "a rate from 0.01 to 100000 (60, 59.94, 60000/1001), 0 or off; or refresh, refresh/2 or "
         "refresh-3",
         "Cap the frame rate, in real time: 60, 59.94, 60000/1001, off; or by\n"
         "the monitor: refresh, refresh/2, refresh-3.",
         value_rate, FOR_SHIM(fps)},
    [OPTION_BATTERY_FPS] = {"battery-fps", OPTION_PREFIX "BATTERY_FPS", "RATE", NULL, SECOND_RATE,
                            "The cap while on battery. --fps 60:30 sets both.", value_battery_cap,
                            FOR_SHIM(battery)},
    [OPTION_BACKGROUND_FPS] = {"background-fps", OPTION_PREFIX "BACKGROUND_FPS", "RATE", NULL,
                               SECOND_RATE,
                               "The cap while the game's window does not have the focus.",
                               value_rate, FOR_LAUNCHER(background_fps)},
    [OPTION_PACE] = {"pace", OPTION_PREFIX "PACE", "MODE", NULL, "auto, smooth or latency",
                     "Where the cap waits. smooth: before showing a frame, for even\n"
                     "frames. latency: after it, for fresh ones. auto (the default):\n"
                     "predicts the game's work, to give both.",
                     value_pace, FOR_SHIM(pace)},
    [OPTION_VSYNC] = {"vsync", OPTION_PREFIX "VSYNC", "MODE", NULL,
                      "off, on, adaptive, mailbox, or N up to 16 for every Nth refresh",
                      "Force vsync, whatever the game asks for: off, on, adaptive,\n"
                      "mailbox, or N for every Nth refresh.",
                      value_vsync, FOR_SHIM(vsync)},
    [OPTION_FINISH] = {"finish", OPTION_PREFIX "FINISH", SWITCH,
                       "Wait for the GPU after each frame.", value_switch, FOR_SHIM(finish)},
    [OPTION_UNCAP] = {"uncap", OPTION_PREFIX "UNCAP", "MODE", "auto",
                      "auto, skip, nudge, warp or off",
                      "Lift vsync and the game's own limiter. skip: cut its sleep short.\n"
                      "nudge: also end its wait for the clock, and keep the game's speed.\n"
                      "warp: move the clock over its wait, so the game runs fast.\n"
                      "auto (the default): the first of these three that works.",
                      value_uncap, FOR_SHIM(uncap)},
    [OPTION_SPEED] = {"speed", OPTION_PREFIX "SPEED", "FACTOR", NULL, FACTOR,
                      "Run the game's clocks and waits at this rate: 0.01 to 100, or 50%.",
                      value_speed, FOR_SHIM(speed)},
    [OPTION_CAP_FOLLOWS_SPEED] = {"cap-follows-speed", OPTION_PREFIX "CAP_FOLLOWS_SPEED", SWITCH,
                                  "Scale the cap, or the rate that vsync holds, by the speed, so\n"
                                  "that a frame-locked game slows down or hurries too.",
                                  value_switch, FOR_SHIM(cap_follows_speed)},
    [OPTION_DT] = {"dt", OPTION_PREFIX "DT", "TIME", NULL, DURATION,
                   "Advance the game's clock by exactly this each frame (1/30, 16ms):\n"
                   "any game becomes frame-locked.",
                   value_duration, FOR_SHIM(dt_ns)},
    [OPTION_MAX_DT] = {"max-dt", OPTION_PREFIX "MAX_DT", "TIME", NULL, DURATION,
                       "Let no frame advance it by more (50ms): a hitch slows the game\n"
                       "instead of breaking its physics.",
                       value_duration, FOR_SHIM(max_dt_ns)},
    [OPTION_EVEN_DT] = {"even-dt", OPTION_PREFIX "EVEN_DT", SWITCH,
                        "Under a cap or vsync, make each frame's dt a whole number of frame\n"
                        "times: motion without wobble, and no slow motion under load.",
                        value_switch, FOR_SHIM(even_dt)},
    [OPTION_AUDIO] = {"audio", OPTION_PREFIX "AUDIO", "MODE", NULL, "real, follow or mute",
                      "What sound does when the speed is not 1. real (the default): plays\n"
                      "on. follow: plays at the game's speed. mute: follows in silence.",
                      value_audio, FOR_SHIM(audio)},
    [OPTION_LOAD] = {"load", OPTION_PREFIX "LOAD", "TIME", NULL, DURATION,
                     "Add this much real time to each frame (20ms): a slower machine.",
                     value_duration, FOR_SHIM(load_ns)},
    [OPTION_HITCH] = {"hitch", OPTION_PREFIX "HITCH", "TIME@GAP", NULL,
                      "a length and a longer period, each with its unit (250ms@5s), or off",
                      "Stall for this long, this often: 250ms@5s.", value_hitch, FOR_SHIM(hitch)},
    [OPTION_LOG] = {"log", OPTION_PREFIX "LOG", "PATH", NULL, PATH,
                    "Write each frame's times as CSV, to this file or into this\n"
                    "directory. An existing log is never overwritten.",
                    value_path, FOR_SHIM(log)},
    [OPTION_LOG_DELAY] = {"log-delay", OPTION_PREFIX "LOG_DELAY", "TIME", NULL, SECONDS,
                          "Start the log this long after the first frame: 10s, 2min.",
                          value_seconds, FOR_SHIM(log_delay_ns)},
    [OPTION_LOG_DURATION] = {"log-duration", OPTION_PREFIX "LOG_DURATION", "TIME", NULL, SECONDS,
                             "End each log after this long. The game plays on.", value_seconds,
                             FOR_SHIM(log_duration_ns)},
    [OPTION_ONLY] = {"only", OPTION_PREFIX "ONLY", "NAMES", NULL, NAMES,
                     "Affect only these programs of the launch: game,game.exe.", value_names,
                     FOR_SHIM(only)},
    [OPTION_EXCEPT] = {"except", OPTION_PREFIX "EXCEPT", "NAMES", NULL, NAMES,
                       "Affect all but these programs.", value_names, FOR_SHIM(except)},
    [OPTION_QUIET] = {"quiet", OPTION_PREFIX "QUIET", SWITCH, "Print errors only.", value_switch,
                      FOR_SHIM(quiet)},
    [OPTION_VERBOSE] = {"verbose", OPTION_PREFIX "VERBOSE", SWITCH,
                        "Also print what is hooked, and how.", value_switch, FOR_SHIM(verbose)},
    [OPTION_DISABLE] = {"disable", OPTION_PREFIX "DISABLE", SWITCH, "Run the game untouched.",
                        value_switch, FOR_SHIM(disable)},
    [OPTION_HUD] = {"hud", OPTION_PREFIX "HUD", "MODE", "fps", "notices, fps, graph or off",
                    "What to show over the game. notices (the default): each change.\n"
                    "fps (a bare --hud): a line of figures too. graph: the frame\n"
                    "times too. off: nothing.",
                    value_hud, FOR_LAUNCHER(hud)},
    [OPTION_HUD_CORNER] = {"hud-corner", OPTION_PREFIX "HUD_CORNER", "CORNER", NULL,
                           "top-left, top-right, bottom-left or bottom-right",
                           "Where: top-left (the default), top-right, bottom-left, bottom-right.",
                           value_corner, FOR_LAUNCHER(hud_corner)},
    [OPTION_HOTKEYS] = {"hotkeys", OPTION_PREFIX "HOTKEYS", SWITCH,
                        "Bind Alt and a digit to each key below that is not set: 1 slow\n"
                        "motion, 2 slower, 3 faster, 4 fast-forward, 5 pause, 6 step,\n"
                        "7 cycle, 8 hud, 9 log, 0 normal.",
                        value_switch, FOR_LAUNCHER(hotkeys)},
    [OPTION_GRAB_KEYS] = {"grab-keys", OPTION_PREFIX "GRAB_KEYS", SWITCH,
                          "Keep the hotkeys from the game; by default only with --hotkeys.",
                          value_choice, FOR_LAUNCHER(grab_keys)},
    KEY(CYCLE, "cycle", "Go to the next cap of --fps-list."),
    KEY(FASTER, "faster", "Raise the speed by a notch."),
    KEY(SLOWER, "slower", "Lower it by a notch."),
    KEY(NORMAL, "normal", "Set it to 1."),
    KEY(SLOW_MOTION, "slow-motion", "Switch between the speed of --slow-motion and 1."),
    KEY(FAST_FORWARD, "fast-forward", "Run at the speed of --fast-forward while held."),
    KEY(PAUSE, "pause", "Pause, or resume."),
    KEY(STEP, "step", "Show one more frame, and pause. It repeats while held."),
    KEY(LOG, "log", "Start a log, or stop it."),
    KEY(HUD, "hud", "Go to the next mode of --hud."),
    [OPTION_FPS_LIST] =
        {"fps-list", OPTION_PREFIX "FPS_LIST", "RATES", NULL,
         "rates with commas or spaces between them, and dots for decimals (30,59.94,refresh,off)",
         "The caps for --key-cycle; by default " FPS_LIST_DEFAULT ".", value_rates,
         FOR_LAUNCHER(fps_list)},
    [OPTION_SPEED_LIST] = {"speed-list", OPTION_PREFIX "SPEED_LIST", "SPEEDS", NULL,
                           "up to 16 speeds from 0.01 to 100, with commas or spaces between them, "
                           "and dots for decimals (0.25,0.5,1,2)",
                           "The notches for faster and slower: 0.25,0.5,1,2.", value_speeds,
                           FOR_SHIM(speed_list)},
    [OPTION_LOG_TO] = {"log-to", OPTION_PREFIX "LOG_TO", "PATH", NULL, PATH,
                       "Where --key-log writes; by default as --log, or else into your home.",
                       value_path, FOR_LAUNCHER(log_to)},
    [OPTION_SLOW_MOTION] = {"slow-motion", OPTION_PREFIX "SLOW_MOTION", "FACTOR", NULL, FACTOR,
                            "The speed for --key-slow-motion; by default 0.5.", value_speed,
                            FOR_LAUNCHER(slow_motion)},
    [OPTION_FAST_FORWARD] = {"fast-forward", OPTION_PREFIX "FAST_FORWARD", "FACTOR", NULL, FACTOR,
                             "The speed for --key-fast-forward; by default 4.", value_speed,
                             FOR_LAUNCHER(fast_forward)},
};

const struct option_spec *option_find(const char *name, size_t length)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (text_equals(name, length, spec->name))
            return spec;
    }
    return NULL;
}

const struct option_spec *option_nearest(const char *name, size_t length)
{
    const struct option_spec *nearest = option_specs;
    size_t least = SIZE_MAX;
    /* These words are spelt more like another option than like the one that they mean. */
    static const struct {
        const char *word;
        enum option_id id;
    } synonyms[] = {{"cap", OPTION_FPS},     {"limit", OPTION_FPS},   {"fps-limit", OPTION_FPS},
                    {"fps-cap", OPTION_FPS}, {"sound", OPTION_AUDIO}, {"mute", OPTION_AUDIO}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (text_distance(name, length, synonyms[i].word) == 0)
            return &option_specs[synonyms[i].id];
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

/* "60:30" also sets the cap on battery, unless a variable of its own has set that. */
static bool parse_pair(struct options *options, const char *text, const char *colon)
{
    char first[RATE_TEXT_MAX] = "";
    struct rate_spec rates[2];
    if ((size_t)(colon - text) < sizeof(first))
        memcpy(first, text, (size_t)(colon - text));
    if (!rate_parse(&rates[0], first) || !rate_parse(&rates[1], colon + 1))
        return false;
    options->fps = rates[0];
    if (!options->given.has[OPTION_BATTERY_FPS])
        options->battery = (struct battery_cap){rates[1], BATTERY_OURS};
    return true;
}

bool option_parse(const struct option_spec *spec, struct options *options, const char *text)
{
    bool is_fps = option_id(spec) == OPTION_FPS;
    if (is_fps && strchr(text, ':'))
        return parse_pair(options, text, strchr(text, ':'));
    if (!spec->parse((char *)options + spec->offset, text))
        return false;
    if (is_fps && options->battery.source == BATTERY_STRANGLE_PAIR)
        options->battery.source = BATTERY_UNSET;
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
