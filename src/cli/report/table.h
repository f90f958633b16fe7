/* The rows of the table of figures, the same in the terminal and on the page. */
#ifndef TICKWARP_CLI_REPORT_TABLE_H
#define TICKWARP_CLI_REPORT_TABLE_H

#include "cli/report/digest.h"

#define TABLE_CELL_MAX 32

struct table_row {
    const char *label; /* NULL ends the table */
    size_t offset;     /* in struct figures */
    int decimals;
    int better; /* 1 if more is, -1 if less is, 0 if neither and no difference is shown */
};

extern const struct table_row table_rows[];

struct table_cell {
    char value[TABLE_CELL_MAX];      /* "-" if it is not known */
    char difference[TABLE_CELL_MAX]; /* from the run's reference; may be empty */
    int verdict;                     /* 1 if that is clearly better, -1 if worse */
};

/* The run of the first file that this one is compared with: of the same program, if there is one.
 * The first file's own runs are no tries at one thing, and each is its own reference. */
size_t table_reference(const struct digests *digests, size_t run);

/* As "vs A"; empty if it has no other. */
const char *table_heading(const struct digests *digests, size_t run, char out[TABLE_CELL_MAX]);

/* Whether any of these runs has the figure. */
bool table_has_row(const struct digests *digests, const struct table_row *row, size_t from,
                   size_t to);

struct table_cell table_cell(const struct digests *digests, const struct table_row *row,
                             size_t run);

/* As "cap 60, speed x1". */
void table_change_text(const struct change *change, char *out, size_t size);

#endif
