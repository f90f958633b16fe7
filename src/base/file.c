#include "base/file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/text.h"

size_t file_read(const char *path, char *text, size_t size)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? 0 : read(fd, text, size - 1);
    if (fd >= 0)
        close(fd);
    size_t length = got > 0 ? (size_t)got : 0;
    text[length] = '\0';
    return length;
}

const char *file_value(const char *path, const char *key, char *text, size_t size)
{
    file_read(path, text, size);
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        if (text_starts_with(line, key))
            return line + strlen(key) + strspn(line + strlen(key), " \t:=");
        line += strcspn(line, "\n");
    }
    return NULL;
}

#ifdef SYS_fstatat64
#define STATUS_CALL SYS_fstatat64
#else
#define STATUS_CALL SYS_newfstatat
#endif
_Static_assert(sizeof(off_t) == 8, "only then is struct stat the kernel's");

int file_status(int fd, const char *path, struct stat *status)
{
    return (int)syscall(STATUS_CALL, fd, path, status, fd == AT_FDCWD ? 0 : AT_EMPTY_PATH);
}

int file_descriptor_named(const char *path)
{
    if (strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    if (text_starts_with(path, "/dev/fd/") || text_starts_with(path, "/proc/self/fd/"))
        return (int)text_number(text_basename(path));
    return -1;
}
