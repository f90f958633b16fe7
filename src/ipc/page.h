/* The page of memory that all processes of a launch share, with its launcher. */
#ifndef TICKWARP_IPC_PAGE_H
#define TICKWARP_IPC_PAGE_H

#include <stdbool.h>

#include "ipc/pause.h"
#include "ipc/recent.h"
#include "ipc/shm.h"
#include "ipc/stats.h"
#include "options/overrides.h"
#include "time/probe_clock.h"

#define PAGE_PATH_MAX 1024
#define PAGE_MESSAGES 32
#define PAGE_EXECS 8
#define PAGE_NAME_MAX 128
#define PAGE_API_MAX 8
#define PAGE_APP_ID_MAX 24

/* A program that a process of the launch became. The shim clears the entry when it loads there, so
 * entries that remain are programs that escaped it. */
struct page_exec {
    _Atomic int32_t pid;
    int32_t preload_kept;
    char path[248];
};

/* What commands and the launcher tell the game. */
struct page_orders {
    _Atomic uint32_t pause; /* as in ipc/pause.h */
    _Atomic uint32_t on_battery;
    _Atomic uint32_t refresh_uhz;
    uint32_t unused;
    /* A real time that the launcher keeps moving on, so that the cap lifts if it is killed. */
    _Atomic int64_t background_until_ns;
    struct shared_overrides overrides;
};

/* What the process that draws tells them. */
struct page_readings {
    _Atomic uint32_t serial;           /* of the overrides that it has taken up */
    _Atomic uint32_t logging;          /* until the last row of a log is written */
    _Atomic int64_t standing_until_ns; /* a real time that it keeps moving on while it is paused */
    _Atomic int64_t leader_until_ns;
    _Atomic int32_t leader; /* the thread that takes the steps, or 0 */
    _Atomic uint32_t steps; /* how many have been taken */
    char api[PAGE_API_MAX];
    /* The options that it started with. */
    struct rate_spec fps;
    struct rate_spec battery_fps;
    struct rate_spec background_fps;
    double speed;
    uint32_t battery_source;
    _Atomic uint32_t is_left_alone; /* by an option that was set since */
    struct recent recent;
};

/* Fixed-width fields at their natural alignment: the layout is the same in 32 and 64 bits. Any
 * process of the launch can write here, so strings are read through page_text. */
struct page {
    uint64_t magic;
    uint32_t version;
    int32_t owner;      /* the pid that created the page, and removes it */
    double start_speed; /* the speed that the launch asked for */
    uint32_t has_launcher;
    _Atomic uint32_t relaunched; /* a second launcher inside this one took the game over */
    _Atomic uint32_t processes;  /* how many have loaded the shim */
    _Atomic uint32_t logs;       /* how many logs were opened; log_path is the first */
    _Atomic uint32_t chosen;     /* of those processes, how many `only` and `except` let through */
    uint32_t layer_dirs;         /* layer_dirs_hash of what the launcher made sure of */
    _Atomic uint64_t rows_dropped;
    char log_path[PAGE_PATH_MAX];
    _Atomic uint32_t said[PAGE_MESSAGES];
    struct page_exec execs[PAGE_EXECS];
    /* On cache lines of its own: every clock read loads it, and every frame writes the stats. */
    _Alignas(64) struct timeline timeline;
    _Alignas(64) struct stats stats;

    _Alignas(64) struct vclock vclock;
    _Atomic int32_t presenter;     /* the process that `readings` is about */
    _Atomic int32_t swap_interval; /* the last that the game asked for */
    _Atomic int32_t prober;        /* the pid that may write the next two */
    _Atomic uint32_t film_serial;  /* while not 0, the game is to play that film */
    char film_name[SHM_NAME_MAX];
    /* A hash of each variable that the launcher set from the profile, or 0. */
    uint32_t from_profile[OPTIONS_MAX];
    char app_id[PAGE_APP_ID_MAX]; /* by these two the launcher looked the game up in the profile */
    char program[PAGE_NAME_MAX];
    _Alignas(64) struct page_orders orders;
    _Alignas(64) struct page_readings readings;
};

static inline struct circumstances page_circumstances(const struct page *page, struct real_time now)
{
    return (struct circumstances){.on_battery = page->orders.on_battery,
                                  .in_background = now.ns < page->orders.background_until_ns,
                                  .refresh_uhz = page->orders.refresh_uhz};
}

/* Whether the game is paused, and has no step left to take. */
static inline bool page_is_standing(const struct page *page, struct real_time now)
{
    return page->orders.pause == PAUSE_STANDING && now.ns < page->readings.standing_until_ns;
}

/* These two allocate nothing. They return NULL, with errno set, on failure. */
struct page *page_create(char name[SHM_NAME_MAX], double speed);
/* Refuses a page of another user, size or version. */
struct page *page_open(const char *name);

/* Fills in a page that is zeroed memory, shared or not. */
void page_init(struct page *page, double speed);

/* Turns the mapping into private memory, in one step, keeping the first `kept` bytes. Then removes
 * the file, unless another process still maps it; returns whether one does. Safe in a signal
 * handler. */
bool page_leave(struct page *page, const char *name, size_t kept);

/* True the first time that any process of the launch passes this text. */
bool page_first_mention(struct page *page, const char *text);

/* Copies a string field, terminated and without control characters. `out` holds `size` bytes. */
void page_text(char *out, const char *field, size_t size);

#endif
