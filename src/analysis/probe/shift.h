/* Estimates how far something lies from where another picture has it. */
#pragma once

#include "analysis/probe/cells.h"

/* In cells. Both are NAN if no shift explains the difference. */
struct shift {
    double x;
    double y;
};

/* The two thumbnails differ in these cells. */
struct shift shift_find(const struct thumb *a, const struct thumb *b, const struct cell_set *cells);
