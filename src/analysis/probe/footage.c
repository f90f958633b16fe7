#include "analysis/probe/footage.h"

#include <math.h>
#include <stdlib.h>

struct footage footage_of_take(struct footage footage, unsigned take)
{
    size_t from = 0;
    while (from < footage.count && footage.shots[from].take != take)
        from++;
    size_t to = from;
    while (to < footage.count && footage.shots[to].take == take)
        to++;
    return footage_part(footage, from, to);
}

double footage_seconds(struct footage footage, size_t shot)
{
    const struct shot *first = footage.shots;
    return (double)(footage.shots[shot].game_ns - first->game_ns + first->waited_ns) / 1e9;
}

size_t footage_at(struct footage footage, double seconds)
{
    const struct shot *shots = footage.shots;
    size_t last = footage.count - 1;
    double at_ns = seconds * 1e9 + (double)(shots[0].game_ns - shots[0].waited_ns);
    if (!(at_ns > (double)shots[0].game_ns))
        return 0;
    if (at_ns >= (double)shots[last].game_ns)
        return last;
    /* Frames are nearly even, so this guess is a step or two off at most. */
    int64_t ns = (int64_t)at_ns;
    size_t shot = (size_t)((double)(ns - shots[0].game_ns) * (double)last /
                           (double)(shots[last].game_ns - shots[0].game_ns));
    while (shot > 0 && (shot >= last || shots[shot].game_ns > ns))
        shot--;
    while (shot + 1 < last && shots[shot + 1].game_ns < ns)
        shot++;
    return shot + (ns - shots[shot].game_ns > shots[shot + 1].game_ns - ns);
}

double footage_fps(struct footage footage)
{
    if (footage.count < 2)
        return NAN;
    size_t last = footage.count - 1;
    return (double)last / (footage_seconds(footage, last) - footage_seconds(footage, 0));
}

double shot_distance(const struct shot *a, const struct shot *b)
{
    int32_t sum = 0;
    /* The arithmetic stays in 16 bits, so that the compiler handles eight cells at a time. */
    for (int i = 0; i < THUMB_CELLS; i++) {
        int16_t x = a->thumb.cells[i];
        int16_t y = b->thumb.cells[i];
        sum += (uint16_t)((x > y ? x : y) - (x > y ? y : x));
    }
    return (double)sum / THUMB_CELLS / THUMB_LEVEL;
}

double footage_step(struct footage footage, size_t shot)
{
    return shot ? shot_distance(&footage.shots[shot - 1], &footage.shots[shot]) : 0;
}

void footage_range(struct footage footage, struct thumb *low, struct thumb *high)
{
    struct thumb least = footage.shots[0].thumb;
    struct thumb most = least;
    for (size_t shot = 1; shot < footage.count; shot++) {
        const int16_t *cells = footage.shots[shot].thumb.cells;
        for (int i = 0; i < THUMB_CELLS; i++) {
            least.cells[i] = (int16_t)(cells[i] < least.cells[i] ? cells[i] : least.cells[i]);
            most.cells[i] = (int16_t)(cells[i] > most.cells[i] ? cells[i] : most.cells[i]);
        }
    }
    *low = least;
    *high = most;
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x > y) - (x < y);
}

double quantile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof(*values), compare);
    return values[lround(share * (double)(count - 1))];
}
