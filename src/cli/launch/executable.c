#include "cli/launch/executable.h"

#include <fcntl.h>
#include <glib.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/launch/preload.h"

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

/* Follows the program headers to the loader that they name. */
static void check_loader(int fd, struct executable_format *found, off_t table, size_t count)
{
    size_t size = found->bits == 64 ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr);
    for (size_t i = 0; i < count; i++) {
        union {
            Elf32_Phdr narrow;
            Elf64_Phdr wide;
        } segment = {0};
        char loader[256] = "";
        found->is_cut = pread(fd, &segment, size, table + (off_t)(i * size)) != (ssize_t)size;
        if (found->is_cut)
            return;
        if (segment.narrow.p_type != PT_INTERP)
            continue;
        off_t offset = found->bits == 64 ? (off_t)segment.wide.p_offset : segment.narrow.p_offset;
        found->is_cut = pread(fd, loader, sizeof(loader) - 1, offset) <= 0;
        found->lacks_loader = !found->is_cut && access(loader, F_OK) != 0;
        return;
    }
    found->is_static = true;
}

struct executable_format executable_format(const char *path)
{
    extern const ElfW(Ehdr) __ehdr_start;
    union {
        Elf32_Ehdr narrow;
        Elf64_Ehdr wide;
    } header = {0};
    struct executable_format found = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return found;
    const unsigned char *start = header.wide.e_ident;
    bool is_whole = pread(fd, &header, sizeof(header), 0) == sizeof(header);
    found.is_script = memcmp(start, "#!", 2) == 0;
    found.is_windows = memcmp(start, "MZ", 2) == 0;
    if (is_whole && memcmp(start, ELFMAG, SELFMAG) == 0) {
        found.bits = start[EI_CLASS] == ELFCLASS64 ? 64 : 32;
        found.is_ours = header.wide.e_machine == __ehdr_start.e_machine &&
                        start[EI_CLASS] == __ehdr_start.e_ident[EI_CLASS];
        found.is_i386 = header.wide.e_machine == EM_386;
        if (found.bits == 64)
            check_loader(fd, &found, (off_t)header.wide.e_phoff, header.wide.e_phnum);
        else
            check_loader(fd, &found, header.narrow.e_phoff, header.narrow.e_phnum);
        /* The dynamic loader names no loader of its own, but it does take preloads. */
        found.is_static &= !text_starts_with(text_basename(path), "ld-");
    }
    close(fd);
    return found;
}

static const char *format_obstacle(const char *path)
{
    struct executable_format found = executable_format(path);
    if (found.is_static)
        return "is statically linked, so nothing can be preloaded into it; look for a dynamic "
               "build";
    if (!found.bits || found.is_ours)
        return NULL;
    if (!found.is_i386)
        return "is for another processor than this tickwarp; build the shim for that one";
    return preload_has_i386()
               ? NULL
               : "is a 32-bit program, and the 32-bit shim is not installed; install "
                 "gcc-multilib and build tickwarp again";
}

const char *executable_obstacle(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        return NULL;
    const char *obstacle = format_obstacle(path);
    return obstacle ? obstacle : privilege_obstacle(path);
}
