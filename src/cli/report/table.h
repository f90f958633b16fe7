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

/* Whether any run from `from` up to `to` has the row's figure. */
bool table_has_row(const struct summaries *summaries, const struct table_row *row, size_t from,
                   size_t to);

struct table_cell table_cell(const struct run_summary *summary, const struct table_row *row);
