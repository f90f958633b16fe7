/* Reading the lines below a header into runs. */
#ifndef TICKWARP_CLI_LOGS_ROWS_H
#define TICKWARP_CLI_LOGS_ROWS_H

#include "cli/logs/log.h"

/* The caller sets the first two, and the rest starts as zero. */
struct rows {
    struct log *log;
    struct layout layout;

    const double *numbers; /* the line's; if NULL, it is in `cells` */
    struct cells cells;
    struct decimals decimals;
    bool has_run;      /* the log's last run is open to this layout's rows */
    bool is_frameless; /* an Afterburner session that watched only the hardware */
    bool skips_next;   /* the line after "os,cpu,gpu" */
    size_t frames;
};

/* That of the lines which can be taken as their numbers, as things stand. */
struct plain_form rows_plain_form(const struct rows *rows);

/* `numbers` is NULL, or those of a line in that form. Returns NULL, even for a line that is only
 * counted as unreadable; or why the whole log is, as a new string. */
char *rows_take(struct rows *rows, const struct line *line, const double *numbers);

#endif
