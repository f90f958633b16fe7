/* The layout of the shared page. Only the files in this folder may include it.
 *
 * Every field has a fixed width and its natural alignment, so that the layout is the same in 32 and
 * 64 bits. Any process of the launch can write here, so values are checked when they are read. */
#pragma once

#include "ipc/cue.h"
#include "ipc/page_sizes.h"
#include "ipc/pause.h"
#include "ipc/recent.h"
#include "ipc/shm.h"
#include "ipc/stats.h"
#include "options/overrides.h"
#include "time/probe_clock.h"

struct page_exec {
    _Atomic int32_t pid; /* 0 if the entry is free */
    int32_t keeps_preload;
    char path[PAGE_EXEC_PATH_MAX];
};

struct page {
    uint64_t magic;
    uint32_t version;
    int32_t owner;
    double start_speed;

    /* See ipc/page_launch.h. */
    _Atomic uint32_t has_launcher;
    _Atomic uint32_t was_relaunched;
    _Atomic uint32_t processes;
    _Atomic uint32_t chosen;
    _Atomic uint64_t rows_dropped;
    _Atomic uint32_t logs;
    char log_path[PAGE_PATH_MAX];
    _Atomic uint32_t message_hashes[PAGE_MESSAGES];
    struct page_exec execs[PAGE_EXECS];
    char app_id[PAGE_APP_ID_MAX];
    char program[PAGE_NAME_MAX];

    /* Every clock read loads the timeline, and every frame writes the statistics, so they do not
     * share a cache line. page_leave can keep everything before the statistics. */
    _Alignas(64) struct timeline timeline;
    _Alignas(64) struct stats stats;

    /* See ipc/page_probe.h. */
    _Alignas(64) struct probe_clock probe_clock;
    _Atomic int32_t prober;
    _Atomic uint32_t film_serial;
    _Atomic int32_t swap_interval;
    char film_name[SHM_NAME_MAX];
    _Alignas(64) struct cue cue;

    /* What the command tells the game. See ipc/page_steering.h. */
    _Alignas(64) struct pause pause;
    _Atomic int64_t background_until_ns;
    _Atomic uint32_t on_battery;
    _Atomic uint32_t refresh_uhz;
    _Atomic uint32_t log_requests;
    struct shared_overrides overrides;

    /* What the game tells the command. */
    _Alignas(64) struct recent recent;
    struct rate_spec fps;
    struct rate_spec battery_fps;
    struct rate_spec background_fps;
    double speed;
    struct speed_list speed_list;
    uint32_t cap_follows_speed;
    uint32_t hooks_sound;
    _Atomic uint32_t vsync_uhz;
    uint32_t battery_source;
    _Atomic int32_t presenter;
    _Atomic uint32_t applied_serial;
    _Atomic uint32_t is_logging;
    _Atomic uint32_t is_left_alone;
    _Atomic uint32_t is_sound_paced;
    _Atomic uint32_t changed_audio; /* an enum audio plus 1, or 0 */
    _Atomic int32_t presenting_thread;
    _Atomic int32_t simulation_thread;
    _Atomic uint32_t uncap_method;
    char api[PAGE_API_MAX];
};
