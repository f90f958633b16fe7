/* Splits one line of CSV into cells. */
#pragma once

#include "cli/logs/lines.h"

#define CELLS_MAX 1024
#define CELL_KEY_MAX 32

struct cells {
    int count; /* of all the line's cells, though only the first CELLS_MAX are kept */
    const char *list[CELLS_MAX];
    size_t text_length;
    char text[LINE_LENGTH_MAX + 1];
};

void cells_split(struct cells *cells, const char *line, char separator);

/* The cell without quotes and padding. It is empty if the line has no cell at `index`. */
static inline const char *cells_get(const struct cells *cells, int index)
{
    return index >= 0 && index < cells->count && index < CELLS_MAX ? cells->list[index] : "";
}

bool cells_are_empty_from(const struct cells *cells, int index);

/* Reduces a cell to lower-case letters and digits, for comparing names: "Frame time (µs)" becomes
 * "frametimeus". Returns `out`. */
const char *cell_key(const char *cell, char out[CELL_KEY_MAX]);
