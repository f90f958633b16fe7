/* The values of all options, and what follows from them. options/table.h parses them. */
#pragma once

#include <stdbool.h>

#include "options/rate.h"
#include "time/limiter.h"
#include "time/pacer.h"

/* Each of these has a row in options/table.c. --help lists them in this order. */
enum option_id {
    OPTION_FPS,
    OPTION_BATTERY_FPS,
    OPTION_BACKGROUND_FPS,
    OPTION_PACE,
    OPTION_VSYNC,
    OPTION_FINISH,
    OPTION_UNCAP,
    OPTION_SPEED,
    OPTION_DT,
    OPTION_MAX_DT,
    OPTION_EVEN_DT,
    OPTION_AUDIO,
    OPTION_LOAD,
    OPTION_HITCH,
    OPTION_LOG,
    OPTION_LOG_DELAY,
    OPTION_LOG_DURATION,
    OPTION_ONLY,
    OPTION_EXCEPT,
    OPTION_QUIET,
    OPTION_VERBOSE,
    OPTION_DISABLE,
    OPTION_KEY_CYCLE,
    OPTION_KEY_FASTER,
    OPTION_KEY_SLOWER,
    OPTION_KEY_NORMAL,
    OPTION_KEY_FAST_FORWARD,
    OPTION_KEY_PAUSE,
    OPTION_KEY_STEP,
    OPTION_KEY_LOG,
    OPTION_FPS_LIST,
    OPTION_LOG_TO,
    OPTION_FAST_FORWARD,
    OPTION_COUNT,
};

struct option_set {
    bool has[OPTION_COUNT];
};

/* A value above VSYNC_ON means every Nth refresh. */
enum {
    VSYNC_UNSET = -3,
    VSYNC_MAILBOX = -2,
    VSYNC_ADAPTIVE = -1,
    VSYNC_OFF = 0,
    VSYNC_ON = 1,
};

struct vsync_choice {
    int mode;
    int vulkan_mode; /* Only libstrangle's variable sets a different mode for Vulkan. */
};

/* Where the cap on battery came from. A later source beats an earlier one. */
enum battery_source {
    BATTERY_UNSET,
    BATTERY_STRANGLE_PAIR, /* the 30 in STRANGLE_FPS=60:30, which our own `fps` cancels */
    BATTERY_STRANGLE,
    BATTERY_OURS,
};

struct battery_cap {
    struct rate_spec fps;
    enum battery_source source;
};

enum audio {
    AUDIO_REAL,
    AUDIO_FOLLOW,
    AUDIO_MUTE,
};

struct hitch {
    int64_t length_ns;
    int64_t period_ns;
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
    struct battery_cap battery;
    struct rate_spec background_fps;
    enum pace pace;
    struct vsync_choice vsync;
    enum uncap uncap;
    enum audio audio;
    double speed;
    double fast_forward;
    /* These durations are 0 when they are off. */
    int64_t dt_ns;
    int64_t max_dt_ns;
    int64_t load_ns;
    int64_t log_delay_ns;
    int64_t log_duration_ns;
    struct hitch hitch;
    /* These strings are NULL, or point to the text that was parsed. */
    const char *log;
    const char *only;
    const char *except;
    const char *fps_list;
    const char *log_to;
    const char *keys[HOTKEY_COUNT];
    bool finish;
    bool even_dt;
    bool quiet;
    bool verbose;
    bool disable;

    bool has_variable;       /* Some variable of ours or of libstrangle's was set. */
    struct option_set given; /* The options that our own variables set. */
};

#define OPTIONS_DEFAULT                                                                            \
    {                                                                                              \
        .fps = RATE_OFF, .battery.fps = RATE_OFF, .background_fps = RATE_OFF,                      \
        .vsync = {VSYNC_UNSET, VSYNC_UNSET}, .speed = 1.0, .fast_forward = 4.0                     \
    }
#define FPS_LIST_DEFAULT "30,60,120,off"

/* What the launcher has found out about the machine. */
struct circumstances {
    bool on_battery;
    bool in_background;
    uint32_t refresh_uhz; /* 0 if it is not known */
};

/* Returns the cap in force, or zero for none. The background cap never makes a game faster. */
struct ratio options_cap(const struct options *options, struct circumstances now);

bool options_use_refresh(const struct options *options);
bool options_use_keys(const struct options *options);

/* These return the vsync mode to force, or VSYNC_UNSET. `uncap` turns vsync off unless `vsync` is
 * set too. */
int options_vsync(const struct options *options);
int options_vulkan_vsync(const struct options *options);

/* Whether these options make frames drive the clock. */
bool options_drive_clock(const struct options *options);

/* Whether these options can make game time differ from real time. */
bool options_bend_time(const struct options *options);

/* Whether a list of names, as `only` and `except` take, holds the program at this path. */
bool options_list_names(const char *list, const char *path);
