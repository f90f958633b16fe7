#include "analysis/frames/percentile.h"

#include <math.h>
#include <stdlib.h>

static int compare(const void *a, const void *b)
{
    double one = *(const double *)a;
    double other = *(const double *)b;
    return (one > other) - (one < other);
}

void percentile_sort(double *values, size_t count)
{
    qsort(values, count, sizeof(*values), compare);
}

double percentile_of(const double *sorted, size_t count, double share)
{
    if (count == 0)
        return NAN;
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    size_t above = below + 1 < count ? below + 1 : below;
    return sorted[below] + (sorted[above] - sorted[below]) * (place - (double)below);
}

/* Hoare's selection: moves the value of this rank to its place, with no greater one before it and
 * no smaller one after. */
static void select_rank(double *values, ptrdiff_t count, ptrdiff_t rank)
{
    unsigned short seed[3] = {0};
    for (ptrdiff_t first = 0, last = count - 1; first < last;) {
        double pivot = values[first + nrand48(seed) % (last - first + 1)];
        ptrdiff_t low = first;
        ptrdiff_t high = last;
        while (low <= high) {
            while (values[low] < pivot)
                low++;
            while (values[high] > pivot)
                high--;
            if (low <= high) {
                double moved = values[low];
                values[low++] = values[high];
                values[high--] = moved;
            }
        }
        first = high < rank ? low : first;
        last = rank < low ? high : last;
    }
}

double percentile_select(double *values, size_t count, double share)
{
    if (count == 0)
        return NAN;
    ptrdiff_t below = (ptrdiff_t)(share * (double)(count - 1));
    select_rank(values, (ptrdiff_t)count, below);
    select_rank(values + below + 1, (ptrdiff_t)count - below - 1, 0);
    return percentile_of(values, count, share);
}
