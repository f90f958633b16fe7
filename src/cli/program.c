#include "cli/program.h"

#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "cli/say.h"

static bool is_runnable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *program_find(const char *name)
{
    if (strchr(name, '/'))
        return is_runnable(name) ? format("%s", name) : NULL;
    const char *search = getenv("PATH");
    for (const char *place = search ? search : "/bin:/usr/bin";; place++) {
        int length = (int)strcspn(place, ":");
        char *path = format("%.*s%s%s", length, place, length ? "/" : "", name);
        if (is_runnable(path))
            return path;
        free(path);
        place += length;
        if (!*place)
            return NULL;
    }
}

static const char *privilege_obstacle(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    if ((status.st_mode & S_ISUID) && status.st_uid != getuid())
        return "is setuid, so the loader ignores LD_PRELOAD; run a copy of it instead";
    if ((status.st_mode & S_ISGID) && status.st_gid != getgid())
        return "is setgid, so the loader ignores LD_PRELOAD; run a copy of it instead";
    if (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0)
        return "has file capabilities, so the loader ignores LD_PRELOAD; run a copy of it instead";
    return NULL;
}

static const char *format_obstacle(int fd)
{
    ElfW(Ehdr) header;
    if (pread(fd, &header, sizeof(header), 0) != sizeof(header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return NULL;
    if (header.e_ident[EI_CLASS] != (sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32))
        return sizeof(void *) == 8 ? "is a 32-bit program, and this tickwarp is 64-bit"
                                   : "is a 64-bit program, and this tickwarp is 32-bit";
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        off_t offset = (off_t)(header.e_phoff + i * sizeof(segment));
        if (pread(fd, &segment, sizeof(segment), offset) != sizeof(segment) ||
            segment.p_type == PT_INTERP)
            return NULL;
    }
    return "is statically linked, so nothing can be preloaded into it";
}

const char *program_obstacle(const char *name)
{
    char *path = program_find(name);
    if (!path)
        return NULL;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    const char *obstacle = fd < 0 ? NULL : format_obstacle(fd);
    if (!obstacle)
        obstacle = privilege_obstacle(path);
    if (fd >= 0)
        close(fd);
    free(path);
    return obstacle;
}
