#include "analysis/probe/shift.h"

#include <math.h>

/* Only the edges of a plain object differ, so this many cells around them are taken too. */
#define AROUND 3
/* The search goes this far each way by whole cells, and then as many finer steps. */
#define REACH 10
#define FINE_STEP 0.1
/* A shift must leave less than this share of the difference. */
#define LEFT_MAX 0.7

static double cell_at(const struct thumb *thumb, double x, double y)
{
    return thumb->cells[clamp64((int64_t)y, 0, THUMB_HEIGHT - 1) * THUMB_WIDTH +
                        clamp64((int64_t)x, 0, THUMB_WIDTH - 1)];
}

static double blend_at(const struct thumb *thumb, double x, double y)
{
    double left = floor(x);
    double top = floor(y);
    double rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = (left + 1 - x) * cell_at(thumb, left, top + i) +
                  (x - left) * cell_at(thumb, left + 1, top + i);
    return (top + 1 - y) * rows[0] + (y - top) * rows[1];
}

/* Each picture is moved in turn, so that no shift gains by moving the object out of sight. */
static double difference(const struct thumb *a, const struct thumb *b, const struct cell_set *cells,
                         struct shift shift)
{
    double sum = 0;
    for (int i = 0; i < THUMB_CELLS; i++) {
        int x = i % THUMB_WIDTH;
        int y = i / THUMB_WIDTH;
        if (cells->has[i])
            sum += fabs(b->cells[i] - blend_at(a, x - shift.x, y - shift.y)) +
                   fabs(a->cells[i] - blend_at(b, x + shift.x, y + shift.y));
    }
    return sum;
}

struct shift shift_find(const struct thumb *a, const struct thumb *b, const struct cell_set *cells)
{
    struct cell_set area = {0};
    cell_set_add_around(&area, cells, AROUND);
    struct shift best = {0, 0};
    double unshifted = difference(a, b, &area, best);
    double least = unshifted;
    for (int pass = 0; pass < 2; pass++) {
        struct shift middle = best;
        double step = pass ? FINE_STEP : 1;
        for (int y = -REACH; y <= REACH; y++) {
            for (int x = -REACH; x <= REACH; x++) {
                struct shift shift = {middle.x + x * step, middle.y + y * step};
                double left = difference(a, b, &area, shift);
                best = left < least ? shift : best;
                least = fmin(least, left);
            }
        }
    }
    return least < LEFT_MAX * unshifted ? best : (struct shift){NAN, NAN};
}
