#include "ipc/page.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ipc/page_layout.h"
#include "time/bend.h"

#define PAGE_MAGIC UINT64_C(0x707261776b636974)
#define PAGE_VERSION 5

_Static_assert(sizeof(struct page) == 49216,
               "a new layout needs a new PAGE_VERSION, and must be the same in 32 and 64 bits");

struct page page_private;

static void fill_in(struct page *page, double speed)
{
    page->magic = PAGE_MAGIC;
    page->version = PAGE_VERSION;
    page->owner = getpid();
    page->start_speed = speed;
    timeline_init(&page->timeline);
    bend_to_speed(&page->timeline, speed);
}

struct page *page_create(char name[SHM_NAME_MAX], double speed)
{
    struct page *page = shm_create(name, sizeof(*page));
    if (page)
        fill_in(page, speed);
    return page;
}

struct page *page_open(const char *name)
{
    struct page *page = shm_map(name, sizeof(*page));
    if (!page || !page_is_damaged(page))
        return page;
    page_close(page);
    errno = EPROTO;
    return NULL;
}

void page_close(struct page *page)
{
    munmap(page, sizeof(*page));
}

void page_reset(struct page *page, double speed)
{
    memset(page, 0, sizeof(*page));
    fill_in(page, speed);
}

void page_take_over_private(struct page *page)
{
    page->swap_interval = page_private.swap_interval;
    for (int i = 0; i < PAGE_MESSAGES; i++)
        page->message_hashes[i] = page_private.message_hashes[i];
}

bool page_leave(struct page *page, const char *name, enum page_keep keep)
{
    struct page *copy =
        mmap(NULL, sizeof(*page), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return true;
    memcpy(copy, page, keep == PAGE_KEEP_ALL ? sizeof(*page) : offsetof(struct page, stats));
    /* Other threads may be reading the page, so the copy takes its place in one step. */
    void *moved = mremap(copy, sizeof(*page), sizeof(*page), MREMAP_MAYMOVE | MREMAP_FIXED, page);
    if (moved == MAP_FAILED || shm_is_used(name))
        return true;
    shm_remove(name);
    return false;
}

bool page_is_damaged(const struct page *page)
{
    return page->magic != PAGE_MAGIC || page->version != PAGE_VERSION;
}

pid_t page_owner(const struct page *page)
{
    return page->owner;
}

double page_start_speed(const struct page *page)
{
    return timeline_speed_valid(page->start_speed) ? page->start_speed : 1;
}

struct timeline *page_timeline(struct page *page)
{
    return &page->timeline;
}

struct stats *page_stats(struct page *page)
{
    return &page->stats;
}
