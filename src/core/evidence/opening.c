#include "core/evidence/opening.h"

#include <math.h>
#include <stdlib.h>

#define SETTLE_S 0.4
#define CUT_NEIGHBOURS 8
#define CUT_FACTOR 5
#define CUT_MIN_LEVELS 0.05
#define SAME_CELL (4 * THUMB_LEVEL)
/* Up to this much real time, replaying more of the opening costs too little to take a risk. */
#define CHEAP_NS (1200 * NS_PER_MS)

static bool is_cut(struct footage footage, size_t shot)
{
    double step = footage_step(footage, shot);
    double around[2 * CUT_NEIGHBOURS + 1];
    size_t count = 0;
    if (step < CUT_MIN_LEVELS)
        return false;
    for (size_t i = shot > CUT_NEIGHBOURS ? shot - CUT_NEIGHBOURS : 1;
         i < footage.count && i <= shot + CUT_NEIGHBOURS; i++)
        around[count++] = footage_step(footage, i);
    return step > CUT_FACTOR * quantile(around, count, 0.8);
}

static size_t last_cut(struct footage footage)
{
    size_t shot = footage.count - 1;
    while (shot > 0 && !is_cut(footage, shot))
        shot--;
    return shot;
}

/* A fade has no cut. It shows in the backdrop: the cells that are still from `tail` on. */
static size_t backdrop_start(struct footage footage, size_t tail, bool strictly)
{
    struct thumb low;
    struct thumb high;
    footage_range(footage_part(footage, tail, footage.count), &low, &high);
    int still = 0;
    for (int i = 0; i < THUMB_CELLS; i++)
        still += high.cells[i] - low.cells[i] < SAME_CELL;
    int allowed = (strictly ? 2 : still / 8 + THUMB_CELLS / 50) + (THUMB_CELLS - still) / 50;
    for (; tail > 0; tail--) {
        const int16_t *cells = footage.shots[tail - 1].thumb.cells;
        int others = 0;
        for (int i = 0; i < THUMB_CELLS; i++)
            others += high.cells[i] - low.cells[i] < SAME_CELL &&
                      abs(cells[i] - low.cells[i]) > 2 * SAME_CELL;
        if (others > allowed)
            break;
    }
    return tail;
}

struct opening opening_find(struct footage footage, double seconds)
{
    double end_s = footage_seconds(footage, footage.count - 1);
    size_t tail = footage_at(footage, fmax(end_s - seconds, fmin(SETTLE_S, end_s / 4)));
    size_t cut = last_cut(footage);
    size_t start = backdrop_start(footage, tail, true);
    if (footage.shots[start].real_ns - footage.shots[0].real_ns > CHEAP_NS)
        start = backdrop_start(footage, tail, false);
    start = start > cut ? start : cut;

    size_t motion = start + 1;
    while (motion < footage.count && footage_step(footage, motion) == 0)
        motion++;
    size_t settled = footage_at(footage, footage_seconds(footage, start) + SETTLE_S);
    size_t end = motion - 1 > settled ? motion - 1 : settled;
    struct opening opening = {.end = end < tail ? end : tail, .is_settled = cut < tail};
    for (size_t i = opening.end + 1; i < footage.count && !opening.moves; i++)
        opening.moves = footage_step(footage, i) > 0;
    return opening;
}
