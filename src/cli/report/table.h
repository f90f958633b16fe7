/* The rows of the table of figures, the same in the terminal and on the page. */
#pragma once

#include "cli/report/summaries.h"

#define TABLE_CELL_MAX 32

struct table_row {
    const char *label; /* NULL ends the table */
    size_t offset;     /* in struct figures */
    int decimals;
    int better; /* 1 if more is better, -1 if less is, and 0 if runs are not compared */
};

extern const struct table_row table_rows[];

struct table_cell {
    char value[TABLE_CELL_MAX];      /* "-" if it is not known */
    char difference[TABLE_CELL_MAX]; /* from the run's reference; may be empty */
    int verdict;                     /* 1 if that is clearly better, -1 if worse */
};

/* Returns the run that this one is compared with. That is a run of the first file, and of the same
 * program if there is one. A run of the first file is not compared, and gets its own index. */
size_t table_reference(const struct summaries *summaries, size_t run);

/* The heading of a run's differences, such as "vs A". It is empty if the run is not compared. */
const char *table_heading(const struct summaries *summaries, size_t run, char out[TABLE_CELL_MAX]);

/* Whether any run from `from` up to `to` has the row's figure. */
bool table_has_row(const struct summaries *summaries, const struct table_row *row, size_t from,
                   size_t to);

struct table_cell table_cell(const struct summaries *summaries, const struct table_row *row,
                             size_t run);

/* Writes text such as "cap 60, speed x1". */
void table_setting_text(const struct run_setting *setting, char *out, size_t size);
