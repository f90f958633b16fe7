/* The page of memory that all processes of a launch share with its launcher. This header makes,
 * opens and leaves it. page_launch.h, page_steering.h and page_probe.h reach what is in it.
 *
 * No page_ function allocates, and all may be called from any thread. */
#pragma once

#include <stdbool.h>

#include "ipc/page_sizes.h"
#include "ipc/shm.h"
#include "ipc/stats.h"
#include "time/timeline.h"

struct page;

/* A process that has no shared page uses this private one in its place. */
extern struct page page_private;

/* These return NULL, with errno set, on failure. page_open refuses a page of another user, size or
 * version. */
struct page *page_create(char name[SHM_NAME_MAX], double speed);
struct page *page_open(const char *name);
void page_close(struct page *page);

/* Makes the page as new. No other process may be using it. */
void page_reset(struct page *page, double speed);

/* Copies into a new page what this process has so far recorded in its private one. */
void page_take_over_private(struct page *page);

enum page_keep {
    PAGE_KEEP_ALL,
    PAGE_KEEP_TIME, /* Game time goes on, but a pause or a probe is forgotten. */
};

/* Turns the mapping into private memory at the same address. Then it removes the file, unless
 * another process still maps it, and returns whether one does. It is safe in a signal handler. */
bool page_leave(struct page *page, const char *name, enum page_keep keep);

/* Whether somebody has overwritten the page. */
bool page_is_damaged(const struct page *page);

/* Returns the process that created the page. */
pid_t page_owner(const struct page *page);

/* Returns the speed that the launch asked for. */
double page_start_speed(const struct page *page);

struct timeline *page_timeline(struct page *page);
struct stats *page_stats(struct page *page);
