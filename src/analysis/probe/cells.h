/* Sets and squares of a thumbnail's cells. */
#pragma once

#include "base/units.h"
#include "ipc/picture.h"

struct cell_set {
    bool has[THUMB_CELLS];
};

struct square {
    int left;
    int top;
    int width;
    int count;
};

/* Returns the cells that lie within this reach of one. */
static inline struct square square_around(int cell, int reach)
{
    int left = (int)max64(cell % THUMB_WIDTH - reach, 0);
    int top = (int)max64(cell / THUMB_WIDTH - reach, 0);
    int width = (int)min64(cell % THUMB_WIDTH + reach + 1, THUMB_WIDTH) - left;
    int height = (int)min64(cell / THUMB_WIDTH + reach + 1, THUMB_HEIGHT) - top;
    return (struct square){left, top, width, width * height};
}

static inline int square_cell(struct square square, int index)
{
    return (square.top + index / square.width) * THUMB_WIDTH + square.left + index % square.width;
}

/* Adds some cells to a set, and those within this reach of them. */
static inline void cell_set_add_around(struct cell_set *set, const struct cell_set *cells,
                                       int reach)
{
    for (int cell = 0; cell < THUMB_CELLS; cell++) {
        struct square around = square_around(cell, reach);
        for (int i = 0; cells->has[cell] && i < around.count; i++)
            set->has[square_cell(around, i)] = true;
    }
}
