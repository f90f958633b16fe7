/* Where the log goes: choosing its name, opening it and writing whole rows. Only the log's thread
 * comes here, since any of it may block; that thread has all signals blocked. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

/* Where a log is to go. */
struct log_target {
    char path[PATH_MAX + 1]; /* A path that is cut to fit is still too long to open. */
    struct tm date;          /* If the path is a directory, this goes into the name of the file. */
};

/* All zero is closed. */
struct log_file {
    bool is_open;
    bool is_regular;
    bool is_in_directory; /* Its target is a directory, or was one before it was deleted. */
    bool is_named;        /* We opened it by its name, and did not inherit it. */
    bool failed;          /* It could not be opened, and is not tried again. */
    int fd;
    dev_t device;
    ino_t inode;
    uint64_t size; /* of what we have written */
    char path[PATH_MAX + 256];
};

enum log_outcome {
    LOG_WRITTEN,
    LOG_STALLED, /* Nothing was written, but a later try may work. */
    LOG_LOST,    /* Nothing was written, and the cause has been reported. */
};

/* Writes whole rows, at most LOG_BLOCK bytes, opening the file for `target` first if need be. */
enum log_outcome log_file_write(struct log_file *file, const struct log_target *target,
                                const char *text, size_t length);

/* Waits until a stalled file may take more, or for this long. */
void log_file_await(const struct log_file *file, int timeout_ms);

/* If the file has been deleted, this says so and closes it, so that the next write starts a new
 * one. */
void log_file_close_if_deleted(struct log_file *file);

void log_file_close(struct log_file *file);
