/* Reading the lines below a header into runs. */
#ifndef TICKWARP_CLI_LOGS_ROWS_H
#define TICKWARP_CLI_LOGS_ROWS_H

#include "cli/logs/log.h"

#define PLAIN_WIDTH_MAX 32

/* The caller sets the first two, and the rest starts as zero. */
struct rows {
    struct log *log;
    struct layout layout;

    bool is_plain; /* the line is in `numbers`, and not in `cells` */
    double numbers[PLAIN_WIDTH_MAX];
    struct cells cells;
    struct decimals decimals;
    bool has_run;      /* the log's last run is open to this layout's rows */
    bool is_frameless; /* an Afterburner session that watched only the hardware */
    bool skips_next;   /* the line after "os,cpu,gpu" */
    size_t frames;
};

/* Returns NULL, even for a line that is only counted as unreadable; or why the whole log is, as a
 * new string. */
char *rows_take(struct rows *rows, const struct line *line);

#endif
