/* The text of the frame log. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The kernel cuts a write short at a multiple of this when the writer is killed, and writes this
 * much to a pipe whole or not at all. */
#define LOG_BLOCK 4096
#define LOG_ROW_MAX 384
#define LOG_FIELD_MAX 100
#define LOG_HEADER_MAX 1024

struct log_row {
    int64_t frametime_ns;
    int64_t game_dt_ns;
    int64_t wait_ns;
    int64_t swap_ns;
    int64_t elapsed_ns;
    float cap;
    float speed;
    uint32_t window;
    bool was_paused; /* Its frame time includes a pause. */
    uint32_t log;    /* which of the process's logs it belongs to */
};

enum log_field {
    LOG_OS,
    LOG_CPU,
    LOG_GPU,
    LOG_RAM,
    LOG_KERNEL,
    LOG_DRIVER,
    LOG_SCHEDULER,
    LOG_FIELD_COUNT,
};

struct log_system {
    char fields[LOG_FIELD_COUNT][LOG_FIELD_MAX + 1];
};

/* Stores the first line of `text`, without what would upset a CSV reader or a spreadsheet. NULL
 * means empty. */
void logrow_set_field(struct log_system *system, enum log_field field, const char *text);

/* These two return the length of what they wrote, which is not terminated. */
size_t logrow_header(const struct log_system *system, char out[LOG_HEADER_MAX]);

/* `offset` is where the row will stand in the file. The last row in each LOG_BLOCK of the file gets
 * extra zeros after the decimals of `speed`. */
size_t logrow_format(const struct log_row *row, uint64_t offset, char out[LOG_ROW_MAX]);
