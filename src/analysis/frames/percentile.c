#include "analysis/frames/percentile.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Moves the values below the pivot, or also those equal to it, to the front, and returns their
 * count. It has no branch, which frame times would mispredict half the time. */
static inline size_t partition(double *values, size_t count, double pivot, bool with_equal)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        values[i] = values[front];
        values[front] = value;
        front += with_equal ? value <= pivot : value < pivot;
    }
    return front;
}

#define FENCES_MAX 128

/* Rising ranks are found one after another. Each search leaves fences, before which no value is
 * greater than any after, and the next has to look only as far as the nearest. */
struct search {
    double *values;
    size_t settled; /* the values before this are in their places, as far as they matter */
    size_t from;
    size_t fences[FENCES_MAX];
    int fence_count;
    uint64_t seed;
};

static double value_of_rank(struct search *search, size_t rank)
{
    while (rank >= search->settled) {
        size_t to = search->fences[search->fence_count - 1];
        if (rank >= to) {
            search->from = to;
            search->fence_count--;
            continue;
        }
        double *part = search->values + search->from;
        size_t count = to - search->from;
        search->seed = search->seed * 6364136223846793005U + 1442695040888963407U;
        double pivot = part[(search->seed >> 16) % count];
        size_t below = partition(part, count, pivot, false);
        if (below == 0) {
            search->from += partition(part, count, pivot, true);
            search->settled = search->from;
        } else if (rank >= search->from + below) {
            search->from += below;
        } else {
            search->fence_count += search->fence_count < FENCES_MAX;
            search->fences[search->fence_count - 1] = search->from + below;
        }
    }
    return search->values[rank];
}

void percentiles(double *values, size_t count, const double *shares, double *out, size_t wanted)
{
    struct search search = {.values = values, .fences = {count}, .fence_count = 1, .seed = count};
    for (size_t i = 0; i < wanted; i++) {
        out[i] = NAN;
        if (count == 0)
            continue;
        double place = shares[i] * (double)(count - 1);
        size_t rank = (size_t)place;
        double low = value_of_rank(&search, rank);
        double high = rank + 1 < count ? value_of_rank(&search, rank + 1) : low;
        out[i] = low + (high - low) * (place - (double)rank);
    }
}
