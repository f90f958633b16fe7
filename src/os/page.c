#include "os/page.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/text.h"
#include "os/clock.h"

/* Steam's container shares this directory with the host, but not XDG_RUNTIME_DIR. */
#define PAGE_DIR "/dev/shm/"
#define PAGE_PREFIX "tickwarp-"
#define PAGE_MAGIC UINT64_C(0x707261776b636974)
#define PAGE_VERSION 1

_Static_assert(offsetof(struct page, timeline) == 3264 && offsetof(struct page, stats) == 3520 &&
                   sizeof(struct page) == 33280,
               "a new layout needs a new PAGE_VERSION, and must be the same in 32 and 64 bits");

static int open_by_name(const char *name, int flags)
{
    char path[sizeof(PAGE_DIR) + PAGE_NAME_MAX];
    if (strncmp(name, PAGE_PREFIX, strlen(PAGE_PREFIX)) != 0 || strchr(name, '/') ||
        strlen(name) >= PAGE_NAME_MAX) {
        errno = EINVAL;
        return -1;
    }
    snprintf(path, sizeof(path), PAGE_DIR "%s", name);
    return open(path, flags | O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
}

/* The lock lasts as long as the mapping, which tells page_sweep that the page is in use and costs
 * the game no descriptor. */
static struct page *map_and_close(int fd)
{
    flock(fd, LOCK_SH | LOCK_NB);
    void *memory = mmap(NULL, sizeof(struct page), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    return memory == MAP_FAILED ? NULL : memory;
}

void page_init(struct page *page, double speed)
{
    page->magic = PAGE_MAGIC;
    page->version = PAGE_VERSION;
    page->owner = getpid();
    page->start_speed = speed;
    timeline_init(&page->timeline);
    if (speed != 1.0) {
        clock_bend(&page->timeline);
        timeline_set_speed(&page->timeline, speed, clock_now);
    }
}

struct page *page_create(char name[PAGE_NAME_MAX], double speed)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < sizeof(struct page)) {
        errno = EFBIG; /* going on would raise SIGXFSZ */
        return NULL;
    }
    snprintf(name, PAGE_NAME_MAX, PAGE_PREFIX "%d-%llx", (int)getpid(),
             (unsigned long long)clock_now().ns);
    int fd = open_by_name(name, O_CREAT | O_EXCL);
    if (fd < 0)
        return NULL;
    /* Reserved now, because touching a hole in a full /dev/shm raises SIGBUS. */
    int error = fchmod(fd, 0600) == 0 ? posix_fallocate(fd, 0, sizeof(struct page)) : errno;
    struct page *page = map_and_close(fd);
    if (page && error == 0) {
        page_init(page, speed);
        return page;
    }
    if (page)
        munmap(page, sizeof(*page));
    page_remove(name);
    errno = error ? error : ENOMEM;
    return NULL;
}

static bool is_own_file(int fd, struct stat *status)
{
    return fstat(fd, status) == 0 && S_ISREG(status->st_mode) && status->st_uid == geteuid();
}

struct page *page_open(const char *name)
{
    struct stat status;
    int fd = open_by_name(name, 0);
    if (fd < 0)
        return NULL;
    if (!is_own_file(fd, &status) || (status.st_mode & 077) ||
        status.st_size != (off_t)sizeof(struct page)) {
        close(fd);
        errno = EPROTO;
        return NULL;
    }
    struct page *page = map_and_close(fd);
    if (page && (page->magic != PAGE_MAGIC || page->version != PAGE_VERSION)) {
        munmap(page, sizeof(*page));
        errno = EPROTO;
        return NULL;
    }
    return page;
}

bool page_outlives_us(struct page **page, const char *name)
{
    struct page *copy = aligned_alloc(_Alignof(struct page), sizeof(*copy));
    if (!copy)
        return false;
    memcpy(copy, *page, sizeof(*copy));
    munmap(*page, sizeof(*copy));
    *page = copy;
    int fd = open_by_name(name, 0);
    bool in_use = fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0;
    if (fd >= 0)
        close(fd);
    return in_use;
}

void page_remove(const char *name)
{
    char path[sizeof(PAGE_DIR) + PAGE_NAME_MAX];
    snprintf(path, sizeof(path), PAGE_DIR "%.*s", PAGE_NAME_MAX - 1, name);
    unlink(path);
}

/* The owner's pid covers the moment of an exec, when it maps nothing; the lock covers its orphans
 * and other pid namespaces. */
static void remove_if_dead(const char *name)
{
    char *end;
    long owner = strtol(name + strlen(PAGE_PREFIX), &end, 10);
    if (owner <= 0 || *end != '-' || kill((pid_t)owner, 0) == 0)
        return;
    struct stat status;
    int fd = open_by_name(name, 0);
    if (fd < 0)
        return;
    if (is_own_file(fd, &status) && flock(fd, LOCK_EX | LOCK_NB) == 0)
        page_remove(name);
    close(fd);
}

void page_sweep(void)
{
    DIR *dir = opendir(PAGE_DIR);
    if (!dir)
        return;
    for (const struct dirent *entry; (entry = readdir(dir));) {
        if (strncmp(entry->d_name, PAGE_PREFIX, strlen(PAGE_PREFIX)) == 0)
            remove_if_dead(entry->d_name);
    }
    closedir(dir);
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
