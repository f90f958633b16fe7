#include "ipc/page.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"

#define PAGE_MAGIC UINT64_C(0x707261776b636974)
#define PAGE_VERSION 2

_Static_assert(offsetof(struct page, timeline) == 3264 && offsetof(struct page, stats) == 3520 &&
                   offsetof(struct page, vclock) == 33280 &&
                   offsetof(struct page, readings) == 44800 && sizeof(struct page) == 49088,
               "a new layout needs a new PAGE_VERSION, and must be the same in 32 and 64 bits");

void page_init(struct page *page, double speed)
{
    page->magic = PAGE_MAGIC;
    page->version = PAGE_VERSION;
    page->owner = getpid();
    page->start_speed = speed;
    timeline_init(&page->timeline);
    clock_set_speed(&page->timeline, speed);
}

struct page *page_create(char name[SHM_NAME_MAX], double speed)
{
    struct page *page = shm_create(name, sizeof(*page));
    if (page)
        page_init(page, speed);
    return page;
}

struct page *page_open(const char *name)
{
    struct page *page = shm_map(name, sizeof(*page));
    if (page && (page->magic != PAGE_MAGIC || page->version != PAGE_VERSION)) {
        munmap(page, sizeof(*page));
        errno = EPROTO;
        return NULL;
    }
    return page;
}

bool page_leave(struct page *page, const char *name, size_t kept)
{
    struct page *copy =
        mmap(NULL, sizeof(*page), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return true;
    memcpy(copy, page, kept);
    if (mremap(copy, sizeof(*page), sizeof(*page), MREMAP_MAYMOVE | MREMAP_FIXED, page) ==
            MAP_FAILED ||
        shm_is_used(name))
        return true;
    shm_remove(name);
    return false;
}

bool page_first_mention(struct page *page, const char *text)
{
    uint32_t hash = text_hash(text) << 1 | 1;
    for (int i = 0; i < PAGE_MESSAGES; i++) {
        uint32_t found = 0;
        if (atomic_compare_exchange_strong(&page->said[i], &found, hash))
            return true;
        if (found == hash)
            return false;
    }
    return true;
}

void page_text(char *out, const char *field, size_t size)
{
    size_t length = strnlen(field, size - 1);
    memcpy(out, field, length);
    out[length] = '\0';
    for (; *out; out++) {
        if ((unsigned char)*out < ' ')
            *out = '?';
    }
}
