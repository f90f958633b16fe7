#include "ipc/shm.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"

#define SHM_DIR "/dev/shm/"
#define SHM_PREFIX "tickwarp-"

static int open_by_name(const char *name, int flags)
{
    char path[sizeof(SHM_DIR) + SHM_NAME_MAX];
    if (!text_starts_with(name, SHM_PREFIX) || strchr(name, '/') || strlen(name) >= SHM_NAME_MAX) {
        errno = EINVAL;
        return -1;
    }
    snprintf(path, sizeof(path), SHM_DIR "%s", name);
    return open(path, flags | O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
}

/* The lock lasts as long as the mapping, which tells shm_sweep that the file is in use and costs
 * the game no descriptor. */
static void *map_and_close(int fd, size_t size)
{
    flock(fd, LOCK_SH | LOCK_NB);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    return memory == MAP_FAILED ? NULL : memory;
}

void *shm_create(char name[SHM_NAME_MAX], size_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < size) {
        errno = EFBIG; /* going on would raise SIGXFSZ */
        return NULL;
    }
    snprintf(name, SHM_NAME_MAX, SHM_PREFIX "%d-%llx", (int)getpid(),
             (unsigned long long)clock_now().ns);
    int fd = open_by_name(name, O_CREAT | O_EXCL);
    if (fd < 0)
        return NULL;
    /* Reserved now, because touching a hole in a full /dev/shm raises SIGBUS. */
    int error = fchmod(fd, 0600) == 0 ? posix_fallocate(fd, 0, (off_t)size) : errno;
    void *memory = map_and_close(fd, size);
    if (memory && error == 0)
        return memory;
    if (memory)
        munmap(memory, size);
    shm_remove(name);
    errno = error ? error : ENOMEM;
    return NULL;
}

static bool is_own_file(int fd, struct stat *status)
{
    return file_status(fd, "", status) == 0 && S_ISREG(status->st_mode) &&
           status->st_uid == geteuid();
}

void *shm_map(const char *name, size_t size)
{
    struct stat status;
    int fd = open_by_name(name, 0);
    if (fd < 0)
        return NULL;
    if (is_own_file(fd, &status) && !(status.st_mode & 077) && status.st_size == (off_t)size)
        return map_and_close(fd, size);
    close(fd);
    errno = EPROTO;
    return NULL;
}

bool shm_is_used(const char *name)
{
    int fd = open_by_name(name, 0);
    bool used = fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0;
    if (fd >= 0)
        close(fd);
    return used;
}

/* This kind of lock is independent of the one that marks the file as used. */
int shm_lock_for_writing(const char *name)
{
    int fd = open_by_name(name, 0);
    if (fd < 0 || fcntl(fd, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0)
        return fd;
    close(fd);
    errno = EAGAIN;
    return -1;
}

bool shm_is_used_by(const char *name, pid_t pid, bool otherwise)
{
    char line[512];
    snprintf(line, sizeof(line), "/proc/%d/maps", (int)pid);
    FILE *maps = fopen(line, "re");
    if (!maps)
        return otherwise;
    bool found = false;
    while (!found && fgets(line, sizeof(line), maps))
        found = strstr(line, name);
    fclose(maps);
    return found;
}

void shm_remove(const char *name)
{
    char path[sizeof(SHM_DIR) + SHM_NAME_MAX];
    snprintf(path, sizeof(path), SHM_DIR "%.*s", SHM_NAME_MAX - 1, name);
    unlink(path);
}

void shm_each(void (*visit)(const char *name, void *data), void *data)
{
    DIR *dir = opendir(SHM_DIR);
    if (!dir)
        return;
    for (const struct dirent *entry; (entry = readdir(dir));) {
        if (text_starts_with(entry->d_name, SHM_PREFIX))
            visit(entry->d_name, data);
    }
    closedir(dir);
}

/* A file is dead when its creator has ended and nobody maps it. The first test is needed because a
 * process maps nothing during an exec, and the second for orphans and other pid namespaces. */
static void remove_if_dead(const char *name, void *unused)
{
    const char *digits = name + strlen(SHM_PREFIX);
    int64_t owner = text_number(digits);
    if (owner <= 0 || digits[strspn(digits, "0123456789")] != '-' || kill((pid_t)owner, 0) == 0)
        return;
    struct stat status;
    int fd = open_by_name(name, 0);
    if (fd < 0)
        return;
    if (is_own_file(fd, &status) && flock(fd, LOCK_EX | LOCK_NB) == 0)
        shm_remove(name);
    close(fd);
}

void shm_sweep(void)
{
    shm_each(remove_if_dead, NULL);
}
