/* The page of memory that all processes of a launch share, with its launcher. */
#ifndef TICKWARP_OS_PAGE_H
#define TICKWARP_OS_PAGE_H

#include <stdbool.h>

#include "core/stats.h"
#include "core/vclock.h"
#include "os/shm.h"

#define PAGE_PATH_MAX 1024
#define PAGE_MESSAGES 32
#define PAGE_EXECS 8

/* A program that a process of the launch became. The shim clears the entry when it loads there, so
 * entries that remain are programs that escaped it. */
struct page_exec {
    _Atomic int32_t pid;
    int32_t preload_kept;
    char path[248];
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
    uint32_t unused;
    _Atomic uint64_t rows_dropped;
    char log_path[PAGE_PATH_MAX];
    _Atomic uint32_t said[PAGE_MESSAGES];
    struct page_exec execs[PAGE_EXECS];
    /* On cache lines of its own: every clock read loads it, and every frame writes the stats. */
    _Alignas(64) struct timeline timeline;
    _Alignas(64) struct stats stats;

    _Alignas(64) struct vclock vclock;
    _Atomic int32_t presenter;     /* the last process to have drawn to a new window */
    _Atomic int32_t swap_interval; /* the last that the game asked for */
    _Atomic int32_t prober;        /* the pid that may write the next two */
    _Atomic uint32_t film_serial;  /* while not 0, the game is to play that film */
    char film_name[SHM_NAME_MAX];
    _Atomic uint32_t on_battery;
};

/* These two allocate nothing. They return NULL, with errno set, on failure. */
struct page *page_create(char name[SHM_NAME_MAX], double speed);
/* Refuses a page of another user, size or version. */
struct page *page_open(const char *name);

/* Fills in a page that is zeroed memory, shared or not. */
void page_init(struct page *page, double speed);

/* Swaps the page for a private copy of it, and returns whether another process still maps it. */
bool page_outlives_us(struct page **page, const char *name);

/* True the first time that any process of the launch passes this text. */
bool page_first_mention(struct page *page, const char *text);

/* Copies a string field, terminated and without control characters. `out` holds `size` bytes. */
void page_text(char *out, const char *field, size_t size);

#endif
