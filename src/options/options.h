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
    OPTION_CAP_FOLLOWS_SPEED,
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
    OPTION_HUD,
    OPTION_HUD_CORNER,
    OPTION_HOTKEYS,
    OPTION_GRAB_KEYS,
    OPTION_KEY_CYCLE,
    OPTION_KEY_FASTER,
    OPTION_KEY_SLOWER,
    OPTION_KEY_NORMAL,
    OPTION_KEY_SLOW_MOTION,
    OPTION_KEY_FAST_FORWARD,
    OPTION_KEY_PAUSE,
    OPTION_KEY_STEP,
    OPTION_KEY_LOG,
    OPTION_KEY_HUD,
    OPTION_FPS_LIST,
    OPTION_SPEED_LIST,
    OPTION_LOG_TO,
    OPTION_SLOW_MOTION,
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

#define SPEEDS_MAX 16

/* The speeds ascend, and zeros follow the last. */
struct speed_list {
    double speeds[SPEEDS_MAX];
};

/* Each mode from HUD_NOTICES on shows all that the one before it does. */
enum hud_mode {
    HUD_UNSET, /* It is as HUD_NOTICES, but the user has not asked for it. */
    HUD_OFF,
    HUD_NOTICES,
    HUD_FPS,
    HUD_GRAPH,
};

/* A corner is none, one or both of these. */
enum {
    CORNER_RIGHT = 1,
    CORNER_BOTTOM = 2,
};

/* A switch whose default depends on another option. */
enum choice {
    CHOICE_UNSET,
    CHOICE_OFF,
    CHOICE_ON,
};

enum hotkey {
    HOTKEY_CYCLE,
    HOTKEY_FASTER,
    HOTKEY_SLOWER,
    HOTKEY_NORMAL,
    HOTKEY_SLOW_MOTION,
    HOTKEY_FAST_FORWARD,
    HOTKEY_PAUSE,
    HOTKEY_STEP,
    HOTKEY_LOG,
    HOTKEY_HUD,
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
    double slow_motion;
    double fast_forward;
    struct speed_list speed_list;
    enum hud_mode hud;
    int hud_corner;
    enum choice grab_keys;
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
    const char *keys[HOTKEY_COUNT]; /* Read them with options_key. */
    bool hotkeys;
    bool cap_follows_speed;
    bool finish;
    bool even_dt;
    bool quiet;
    bool verbose;
    bool disable;

    bool lifts_vsync;        /* The shim sets this from options_outrun_vsync. */
    bool has_variable;       /* Some variable of ours or of libstrangle's was set. */
    struct option_set given; /* The options that our own variables set. */
};

#define OPTIONS_DEFAULT                                                                            \
    {                                                                                              \
        .fps = RATE_OFF, .battery.fps = RATE_OFF, .background_fps = RATE_OFF,                      \
        .vsync = {VSYNC_UNSET, VSYNC_UNSET}, .speed = 1.0, .slow_motion = 0.5, .fast_forward = 4.0 \
    }
#define FPS_LIST_DEFAULT "30,60,120,off"

/* What has been found out about the machine. */
struct circumstances {
    bool on_battery;
    bool in_background;
    uint32_t refresh_uhz; /* 0 if it is not known */
    uint32_t vsync_uhz;   /* the frame rate that vsync has been seen to hold, or 0 */
};

/* Returns the cap in force, in real time, or zero for none. The background cap never makes a game
 * faster, and does not follow the speed. */
struct ratio options_cap(const struct options *options, struct circumstances now);

/* Whether `cap-follows-speed` has raised the cap, so that vsync would stand in its way. */
bool options_outrun_vsync(const struct options *options, struct circumstances now);

/* Returns the key that is bound to a hotkey, by its own option or by `hotkeys`, or NULL. */
const char *options_key(const struct options *options, enum hotkey hotkey);
bool options_grab_keys(const struct options *options);

bool options_use_refresh(const struct options *options);
bool options_use_keys(const struct options *options);

/* These return the vsync mode to force, or VSYNC_UNSET. `uncap` turns vsync off unless `vsync` is
 * set too. The first leaves `lifts_vsync` out of account. */
int options_asked_vsync(const struct options *options);
int options_vsync(const struct options *options);
int options_vulkan_vsync(const struct options *options);

/* Whether these options make frames drive the clock. */
bool options_drive_clock(const struct options *options);

/* Whether these options can make game time differ from real time. */
bool options_bend_time(const struct options *options);

/* Whether a list of names, as `only` and `except` take, holds the program at this path. */
bool options_list_names(const char *list, const char *path);
