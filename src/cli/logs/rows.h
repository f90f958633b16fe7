/* Reads the lines below a header. Each is a frame, another header, or a row to leave out. */
#pragma once

#include "cli/logs/cells.h"
#include "cli/logs/numbers.h"
#include "cli/logs/runs.h"

/* A cell's text, and the number that it was read as. */
struct read_cell {
    char text[16];
    double number;
};

/* The caller sets `log` and `layout`. `last_frame_number` starts as NAN, and the rest as zero. */
struct rows {
    struct log *log;
    struct layout layout;

    struct cells cells; /* of the current line */
    struct decimal_mark mark;
    struct read_cell previous[COLUMN_COUNT];
    size_t frame_count;       /* in all runs */
    size_t first_open_run;    /* the runs before this one were written under a different header */
    double last_frame_number; /* these two are from Fraps's previous row */
    double last_running_ms;
    double first_frame_s;       /* when the first of the open runs began, on the log's clock */
    bool is_hardware_session;   /* this Afterburner session recorded no frame rate */
    bool follows_system_header; /* the line holds the values for "os,cpu,gpu..." */
};

/* A bad row is only counted in the log. The result is NULL unless the whole log must be refused,
 * and then it is a new string of the form "LINE: cause". */
char *rows_read_line(struct rows *rows, const struct line *line);
