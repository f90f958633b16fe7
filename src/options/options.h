/* The one table of options behind the variables, flags, profiles, ctl and --help. Allocates
 * nothing. */
#ifndef TICKWARP_OPTIONS_OPTIONS_H
#define TICKWARP_OPTIONS_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "options/rate.h"
#include "time/limiter.h"
#include "time/pacer.h"

#define OPTION_PREFIX "TICKWARP_"
/* Not an option: it names the launch's shared page to child processes. */
#define PAGE_VARIABLE OPTION_PREFIX "PAGE"

/* Values above VSYNC_ON mean every Nth refresh. */
enum {
    VSYNC_UNSET = -3,
    VSYNC_MAILBOX = -2,
    VSYNC_ADAPTIVE = -1,
    VSYNC_OFF = 0,
    VSYNC_ON = 1,
};

/* Where the rate on battery came from. A later one beats an earlier. */
enum battery_source {
    BATTERY_UNSET,
    BATTERY_STRANGLE_PAIR, /* the second half of STRANGLE_FPS, which goes when the first does */
    BATTERY_STRANGLE,
    BATTERY_OURS,
};

enum hotkey {
    HOTKEY_CYCLE,
    HOTKEY_FASTER,
    HOTKEY_SLOWER,
    HOTKEY_NORMAL,
    HOTKEY_FAST_FORWARD,
    HOTKEY_PAUSE,
    HOTKEY_STEP,
    HOTKEY_LOG,
    HOTKEY_COUNT,
};

struct options {
    struct rate_spec fps;
    struct rate_spec battery_fps;
    enum battery_source battery_source;
    struct rate_spec background_fps;
    enum pace pace;
    int vsync;
    int vulkan_vsync; /* if Vulkan's differs */
    enum uncap uncap;
    double speed;
    /* Each of these is 0 when off. */
    int64_t dt_ns;
    int64_t max_dt_ns;
    int64_t load_ns;
    int64_t hitch_ns;
    int64_t hitch_period_ns;
    /* Each of these is NULL, or the text that was parsed. */
    const char *log;
    const char *only;
    const char *except;
    const char *fps_list;
    const char *log_to;
    const char *keys[HOTKEY_COUNT];
    double fast_forward;
    bool finish;
    bool quiet;
    bool verbose;
    bool disable;
    bool is_asked;  /* some variable was set */
    uint32_t given; /* the options that our own variables set, by option_bit */
};

#define OPTIONS_DEFAULT                                                                            \
    {                                                                                              \
        .fps = RATE_OFF, .battery_fps = RATE_OFF, .background_fps = RATE_OFF,                      \
        .vsync = VSYNC_UNSET, .vulkan_vsync = VSYNC_UNSET, .speed = 1.0, .fast_forward = 4.0       \
    }

#define OPTIONS_MAX 32
#define FPS_LIST_DEFAULT "30,60,120,off"

enum option_kind {
    OPTION_SHIM,
    OPTION_LAUNCHER, /* has no effect unless a launcher watches over the game */
    OPTION_KEY,      /* likewise, and only the command knows the names of keys */
};

struct option_spec {
    const char *name;
    const char *variable;
    const char *placeholder; /* for --help; NULL for an on/off switch */
    const char *bare;        /* the value of the flag on its own; NULL if it needs one */
    const char *accepts;
    const char *help;
    bool (*parse)(void *field, const char *text);
    uint16_t offset; /* of its fields in struct options */
    uint16_t size;
    enum option_kind kind;
};

/* Ends with an entry whose name is NULL. */
extern const struct option_spec option_specs[];

static inline uint32_t option_bit(const struct option_spec *spec)
{
    return UINT32_C(1) << (spec - option_specs);
}

const struct option_spec *option_find(const char *name, size_t length);
const struct option_spec *option_named(const char *name);
const struct option_spec *option_nearest(const char *name, size_t length);

/* Leaves the options as they were if the text is bad. */
bool option_parse(const struct option_spec *spec, struct options *options, const char *text);

/* Sets one option to its default. */
void option_reset(const struct option_spec *spec, struct options *options);

#define OPTION_WHY_MAX 320

/* Says that `value` is bad for the option, which the user wrote as `spelling`. */
void option_explain(const struct option_spec *spec, const char *spelling, const char *value,
                    char *out, size_t size);

enum variable_result {
    VARIABLE_FINE, /* applied, empty, or not one of ours */
    VARIABLE_BAD,
    VARIABLE_UNKNOWN,
};

/* Applies one "NAME=value" of the environment. Unless that is fine, `why` holds the complaint. */
enum variable_result options_apply_variable(struct options *options, const char *entry, char *why,
                                            size_t size);

/* Whether a list, as `only` and `except` take, names the program at this path. */
bool options_list_names(const char *list, const char *path);

/* What the launcher has found out about the machine. */
struct circumstances {
    bool on_battery;
    bool in_background;
    uint32_t refresh_uhz; /* 0 if it is not known */
};

/* The cap in force; zero for none. The background never makes a game faster. */
struct ratio options_cap(const struct options *options, struct circumstances now);

bool options_use_refresh(const struct options *options);
bool options_use_keys(const struct options *options);

/* The vsync mode to force, or VSYNC_UNSET: uncapping lifts vsync unless told otherwise. */
int options_vsync(const struct options *options);
int options_vulkan_vsync(const struct options *options);

/* Whether these options can take the game's clock away from real time. */
bool options_bend_time(const struct options *options);

#endif
