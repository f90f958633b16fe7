#include "analysis/probe/opening.h"

#include <math.h>
#include <stdlib.h>

/* The stretch starts this long after the scene does, to leave a transition behind. */
#define SETTLE_S 0.4
/* Motion that lasts this long is taken to be more than a fade. */
#define LASTING_S 1.5
/* A cut is a step that stands out from the motion within CUT_AROUND_S on either side. It must be
 * CUT_OVER_CALM times the calmer side, CUT_OVER_BUSY times the busier, and large enough to see. */
#define CUT_AROUND_S 0.3
#define CUT_OVER_CALM 5
#define CUT_OVER_BUSY 2
#define CUT_MIN_LEVELS 0.05
/* Two jumps are as large as each other within the factor SAME_SIZE, and are the same change if they
 * differ by less than SAME_CHANGE of it. One that comes RECURRENCES times is part of the scene. */
#define SAME_SIZE 1.6
#define SAME_CHANGE 0.25
#define RECURRENCES 3
/* A cell that stays within four grey levels is still, which allows for dithering. */
#define SAME_CELL (4 * THUMB_LEVEL)
/* An opening that replays within this much real time is cheap, so it may as well run on until
 * nearly all of the backdrop has settled. */
#define CHEAP_NS (1200 * NS_PER_MS)

/* Returns how much the picture usually changes between two shots. That is the second largest step,
 * so that a scene which ticks only now and then counts as moving, and a single jump does not. */
static double activity(const double *steps, size_t from, size_t to)
{
    double largest = 0;
    double second = 0;
    for (size_t i = from; i < to; i++) {
        second = fmax(second, fmin(largest, steps[i]));
        largest = fmax(largest, steps[i]);
    }
    return second;
}

static bool is_cut(struct footage footage, const double *steps, size_t shot)
{
    if (steps[shot] < CUT_MIN_LEVELS)
        return false;
    double at_s = footage_seconds(footage, shot);
    double before = activity(steps, footage_at(footage, at_s - CUT_AROUND_S), shot);
    double after = activity(steps, shot + 1, footage_at(footage, at_s + CUT_AROUND_S) + 1);
    return steps[shot] > CUT_OVER_CALM * fmin(before, after) &&
           steps[shot] > CUT_OVER_BUSY * fmax(before, after);
}

/* Whether the picture makes the same change at both shots, or the opposite change. */
static bool is_same_change(struct footage footage, size_t a, size_t b)
{
    double same = 0;
    double opposite = 0;
    double size = 0;
    for (int i = 0; i < THUMB_CELLS; i++) {
        double x = footage.shots[a].thumb.cells[i] - footage.shots[a - 1].thumb.cells[i];
        double y = footage.shots[b].thumb.cells[i] - footage.shots[b - 1].thumb.cells[i];
        same += (x - y) * (x - y);
        opposite += (x + y) * (x + y);
        size += x * x;
    }
    return fmin(same, opposite) < SAME_CHANGE * size;
}

/* Returns the last shot at which the scene changes, or 0. Blinking text, things that wrap around
 * and a slow tick also make the picture jump. Those jumps are passed over, because they recur:
 * either as the same change, or as changes of about the same size that go on after `tail`. */
static size_t last_cut(struct footage footage, size_t tail)
{
    double steps[FILM_SHOTS] = {0};
    size_t cuts[FILM_SHOTS];
    size_t count = 0;
    for (size_t shot = 0; shot < footage.count; shot++)
        steps[shot] = footage_step(footage, shot);
    for (size_t shot = footage.count; shot-- > 1;) {
        if (is_cut(footage, steps, shot))
            cuts[count++] = shot;
    }
    for (size_t i = 0; i < count; i++) {
        int as_large = 0;
        int alike = 0;
        bool goes_on = false;
        for (size_t j = 1; j < footage.count; j++) {
            bool is_as_large =
                fmax(steps[j], steps[cuts[i]]) < SAME_SIZE * fmin(steps[j], steps[cuts[i]]);
            as_large += is_as_large;
            goes_on |= is_as_large && j > tail && j != cuts[i];
            alike += is_as_large && alike < RECURRENCES && is_same_change(footage, cuts[i], j);
        }
        if (alike < RECURRENCES && !(goes_on && as_large > RECURRENCES))
            return cuts[i];
    }
    return 0;
}

/* A fade or a progress bar may end without a cut. Its end shows in the backdrop, which is the cells
 * that are still from `tail` on. This returns the shot by which most of those cells, or nearly all,
 * have first had their final value. It takes the first time, because something may pass over a cell
 * later. */
static size_t backdrop_start(struct footage footage, size_t cut, size_t tail, bool nearly_all)
{
    struct thumb low;
    struct thumb high;
    bool pending[THUMB_CELLS];
    footage_range(footage_part(footage, tail, footage.count), &low, &high);
    int still = 0;
    for (int i = 0; i < THUMB_CELLS; i++)
        still += pending[i] = high.cells[i] - low.cells[i] < SAME_CELL;
    int allowed = nearly_all ? 2 + (THUMB_CELLS - still) / 200 : still / 8 + THUMB_CELLS / 50;
    size_t shot = cut;
    for (; shot < tail; shot++) {
        const int16_t *cells = footage.shots[shot].thumb.cells;
        int left = 0;
        for (int i = 0; i < THUMB_CELLS; i++)
            left += pending[i] = pending[i] && abs(cells[i] - low.cells[i]) > 2 * SAME_CELL;
        if (left <= allowed)
            break;
    }
    return shot;
}

/* Returns the shot before the first change after `shot`, or the last shot if nothing changes. */
static size_t still_until(struct footage footage, size_t shot)
{
    while (shot + 1 < footage.count && footage_step(footage, shot + 1) == 0)
        shot++;
    return shot;
}

static size_t later_by(struct footage footage, size_t shot, double seconds)
{
    return footage_at(footage, footage_seconds(footage, shot) + seconds);
}

struct opening opening_find(struct footage footage, double seconds)
{
    size_t last = footage.count - 1;
    double end_s = footage_seconds(footage, last);
    size_t tail = footage_at(footage, fmax(end_s - seconds, fmin(SETTLE_S, end_s / 4)));
    size_t cut = last_cut(footage, tail);
    size_t start = backdrop_start(footage, cut, tail, true);
    if (footage.shots[start].real_ns - footage.shots[0].real_ns > CHEAP_NS)
        start = backdrop_start(footage, cut, tail, false);

    /* Motion that comes to rest is still worth comparing if it lasts longer than a fade does. */
    size_t lasted = later_by(footage, still_until(footage, cut), LASTING_S);
    if (still_until(footage, tail) == last && still_until(footage, lasted) < last)
        start = cut;
    size_t end = still_until(footage, later_by(footage, start, SETTLE_S));
    end = end < tail ? end : tail;
    bool moves = still_until(footage, end > cut ? end : cut) < last;
    /* A jump in the last shots leaves no time to see what follows it, and may be a mere hitch. */
    if (later_by(footage, cut, SETTLE_S) == last)
        moves |= still_until(footage, end) + 1 < cut;
    return (struct opening){end, cut < tail, moves};
}
