/* Small files such as those in /proc. Nothing here allocates. */
#pragma once

#include <stddef.h>
#include <sys/stat.h>

/* Reads as much as fits, terminates it, and returns its length: 0 on failure. */
size_t file_read(const char *path, char *text, size_t size);

/* Reads likewise, and returns what follows `key` and its ':' or '=' at the start of a line, or
 * NULL. The value runs on into the next lines. */
const char *file_value(const char *path, const char *key, char *text, size_t size);

/* As fstatat; an empty path means the descriptor itself. Needs no symbol of a recent glibc. */
int file_status(int fd, const char *path, struct stat *status);

/* The descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1. */
int file_descriptor_named(const char *path);
