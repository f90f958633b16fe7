/* The cells of a line of CSV. */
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

#endif
