/* Where the log goes: choosing its name, opening it and writing whole rows. Only the log's thread
 * comes here, since any of it may block; that thread has all signals blocked. */
#ifndef TICKWARP_SHIM_LOG_FILE_H
#define TICKWARP_SHIM_LOG_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* All zero is closed. */
struct log_file {
    bool is_open;
    bool is_regular;
    bool failed; /* It could not be opened, and is not tried again. */
    int fd;
    dev_t device;
    ino_t inode;
    uint64_t size; /* of what we have written */
    char path[PATH_MAX + 128];
};

enum log_outcome {
    LOG_WRITTEN,
    LOG_STALLED, /* Nothing was written, but a later try may work. */
    LOG_LOST,    /* Nothing was written, and the cause has been reported. */
};

/* Writes whole rows, at most LOG_BLOCK bytes, opening the file for `target` first if need be. */
enum log_outcome log_file_write(struct log_file *file, const char *target, const char *text,
                                size_t length);

/* Waits until a stalled file may take more, or for this long. */
void log_file_await(const struct log_file *file, int timeout_ms);

/* Closes it: at its end, and in the child of a fork. */
void log_file_close(struct log_file *file);

#endif
