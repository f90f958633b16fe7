/* The cells of a line of CSV, and the words and numbers in them. */
#ifndef TICKWARP_CLI_LOGS_CELLS_H
#define TICKWARP_CLI_LOGS_CELLS_H

#include "cli/logs/lines.h"

#define CELLS_MAX 1024

struct cells {
    struct span list[CELLS_MAX]; /* as written, with any padding and quotes */
    int count;                   /* of all, even if only the first CELLS_MAX are listed */
};

/* The line must have LINE_PADDING after it. */
void cells_split(struct cells *cells, struct span line, char separator);

/* Without padding and quotes; empty past the last. */
struct span cells_get(const struct cells *cells, int index);

/* Whether every cell from this one on is empty. */
bool cells_end_at(const struct cells *cells, int index);

/* A column's name with letters and digits alone, in lower case: "Frame time (ms)" is "frametimems".
 */
#define CELL_NAME_MAX 32
void cell_name(struct span cell, char out[CELL_NAME_MAX]);

/* Which of '.' and ',' a file has for decimals. "1,234" does not tell. All zero is the start. */
struct decimals {
    char mark;    /* 0 until a number has told */
    char guessed; /* what was taken for it before that */
};

/* NAN if the cell is not one finite number. Thousands may be grouped. */
double cell_number(const struct cells *cells, int index, struct decimals *decimals);

/* The seconds since midnight in a cell such as "24-10-2025 16:56:05"; or NAN. */
double cell_time_of_day(struct span cell);

#endif
