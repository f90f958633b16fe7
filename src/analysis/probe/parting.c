#include "analysis/probe/parting.h"

#include <math.h>

#include "analysis/probe/shift.h"

/* Moments are a frame of the slower run apart, but no closer than this. A difference must last for
 * the second span. */
#define MOMENT_MIN_NS (25 * NS_PER_MS)
#define LASTING_NS (50 * NS_PER_MS)
/* A picture may be early or late by this many frames of each run. */
#define WINDOW_FRAMES 1.25

/* A cell may lie outside the other run's range by this many grey levels, plus a share of that
 * range, which was only sampled, plus what it gains when an edge moves by a pixel. */
#define NOISE (2 * THUMB_LEVEL)
#define RANGE_SHARE 0.5
#define EDGE_PIXELS 2.2
#define EDGE_SHARE_MAX 0.5

/* Something quick never stays in a cell. It counts if the other run has nothing moving so near that
 * it could have passed there between two pictures, at up to this many cells a second. */
#define QUICK_CELLS_PER_S 256.0
/* Where much moves, a few cells near it differ by chance. */
#define CELLS_MIN 2
#define CHANCE_SHARE 0.01
/* A counter's other digits lie this near to those that were seen to differ. */
#define IGNORED_AROUND 2

struct range {
    struct thumb low;
    struct thumb high;
};

/* What one side shows at a moment, and around it. */
struct view {
    struct range now;
    struct range near;
    int quick_reach; /* half of how far something quick gets between two pictures */
};

struct moment_cells {
    struct cell_set off;
    struct cell_set lonely;
    int lonely_count;
    int moving_count;
};

static size_t first_from(struct footage footage, int64_t ns)
{
    size_t low = 0;
    for (size_t high = footage.count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (footage.shots[middle].game_ns < ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static size_t nearest(struct footage footage, int64_t ns)
{
    size_t after = first_from(footage, ns);
    return after -
           (after > 0 && ns - footage.shots[after - 1].game_ns < footage.shots[after].game_ns - ns);
}

static void widen(struct range *range, struct footage footage, bool is_first)
{
    struct range own;
    footage_range(footage, &own.low, &own.high);
    for (int i = 0; i < THUMB_CELLS; i++) {
        if (is_first || own.low.cells[i] < range->low.cells[i])
            range->low.cells[i] = own.low.cells[i];
        if (is_first || own.high.cells[i] > range->high.cells[i])
            range->high.cells[i] = own.high.cells[i];
    }
}

static struct footage between(struct footage footage, int64_t from_ns, int64_t to_ns)
{
    return footage_part(footage, nearest(footage, from_ns), nearest(footage, to_ns) + 1);
}

/* A run with late input may show the same thing that much later. */
static void widen_to_reach(struct range *range, struct footage late)
{
    struct range own;
    footage_range(late, &own.low, &own.high);
    for (int i = 0; i < THUMB_CELLS; i++) {
        range->low.cells[i] = (int16_t)min64(range->low.cells[i], own.high.cells[i]);
        range->high.cells[i] = (int16_t)max64(range->high.cells[i], own.low.cells[i]);
    }
}

static void look(struct view *view, const struct footage *runs, int count, int64_t ns,
                 int64_t window_ns)
{
    view->quick_reach = (int)ceil(QUICK_CELLS_PER_S / footage_fps(runs[0]) / 2);
    widen(&view->now, between(runs[0], ns, ns), true);
    for (int i = 0; i < count; i++) {
        widen(&view->near, between(runs[i], ns - window_ns, ns + window_ns), i == 0);
        if (i > 0)
            widen_to_reach(&view->now, between(runs[i], ns, ns + PARTING_LATE_NS));
    }
}

static int width_at(const struct range *range, int cell)
{
    return range->high.cells[cell] - range->low.cells[cell];
}

/* Whether what one side shows now is unlike all that the other shows around now. */
static bool is_outside(const struct range *now, const struct range *near, int cell,
                       double edge_share)
{
    int above = now->low.cells[cell] - near->high.cells[cell];
    int below = near->low.cells[cell] - now->high.cells[cell];
    double excess = (above > below ? above : below) - NOISE - RANGE_SHARE * width_at(near, cell);
    struct square around = square_around(cell, 1);
    for (int i = 0; i < around.count && excess > 0; i++) {
        int other = square_cell(around, i);
        int64_t contrast = max64(near->high.cells[other] - near->high.cells[cell],
                                 near->low.cells[cell] - near->low.cells[other]);
        if (excess <= edge_share * (double)contrast)
            return false;
    }
    return excess > 0;
}

static bool is_still_around(const struct view *view, int cell)
{
    struct square around = square_around(cell, view->quick_reach);
    for (int i = 0; i < around.count; i++) {
        if (width_at(&view->near, square_cell(around, i)) > NOISE)
            return false;
    }
    return true;
}

static void compare(struct moment_cells *cells, const struct parting_rule *rule,
                    const struct view views[2])
{
    double edge_share = fmin(EDGE_PIXELS / rule->cell_height, EDGE_SHARE_MAX);
    *cells = (struct moment_cells){0};
    for (int i = 0; i < THUMB_CELLS; i++) {
        for (int side = 0; side < 2 && !rule->ignored.has[i]; side++) {
            if (!is_outside(&views[side].now, &views[!side].near, i, edge_share))
                continue;
            cells->off.has[i] = true;
            cells->lonely.has[i] |= is_still_around(&views[!side], i);
        }
        cells->lonely_count += cells->lonely.has[i];
        cells->moving_count += width_at(&views[0].near, i) > NOISE;
    }
}

/* Finds the cells that have differed since the moment before, and returns their number. */
static int find_lasting(const struct moment_cells *now, const struct moment_cells *before,
                        struct cell_set *lasting)
{
    int count = 0;
    for (int i = 0; i < THUMB_CELLS; i++) {
        lasting->has[i] =
            now->off.has[i] && (before->off.has[i] || (now->lonely.has[i] && before->lonely_count));
        count += lasting->has[i];
    }
    return count;
}

static double pixels_apart(const struct parting_rule *rule, struct footage run, int64_t ns,
                           const struct cell_set *cells)
{
    struct footage reference = rule->references[0];
    struct shift shift = shift_find(&reference.shots[nearest(reference, ns)].thumb,
                                    &run.shots[nearest(run, ns)].thumb, cells);
    return hypot(shift.x * rule->cell_width, shift.y * rule->cell_height);
}

struct parting parting_find(const struct parting_rule *rule, struct footage run, double fps)
{
    int64_t step_ns = max64((int64_t)(1e9 / fmin(fps, rule->reference_fps)), MOMENT_MIN_NS);
    int64_t window_ns = (int64_t)(WINDOW_FRAMES * (1e9 / fps + 1e9 / rule->reference_fps));
    int64_t from_ns = run.shots[0].game_ns;
    int64_t to_ns = run.shots[run.count - 1].game_ns;
    for (const struct footage *other = rule->references;
         other < rule->references + rule->reference_count; other++) {
        from_ns = max64(from_ns, other->shots[0].game_ns);
        to_ns = min64(to_ns, other->shots[other->count - 1].game_ns);
    }
    struct parting parting = {.from_s = NAN};
    struct moment_cells moments[2] = {0};
    struct cell_set worst_cells = {0};
    int64_t worst_ns = 0;
    int64_t lasted_ns = 0;
    int64_t ns = from_ns + window_ns;
    for (int turn = 0; ns + window_ns <= to_ns; turn = !turn, ns += step_ns) {
        struct view views[2];
        look(&views[0], rule->references, rule->reference_count, ns, window_ns);
        look(&views[1], &run, 1, ns, window_ns);
        compare(&moments[turn], rule, views);
        struct cell_set lasting;
        int count = find_lasting(&moments[turn], &moments[!turn], &lasting);
        for (int i = 0; i < THUMB_CELLS; i++)
            parting.cells.has[i] |= lasting.has[i];
        bool is_lonely = min64(moments[0].lonely_count, moments[1].lonely_count) >= CELLS_MIN;
        bool differs = is_lonely || count >= CELLS_MIN + CHANCE_SHARE * moments[turn].moving_count;
        lasted_ns = differs ? lasted_ns + step_ns : 0;
        if (lasted_ns < LASTING_NS)
            continue;
        parting.from_s = fmin(parting.from_s, (double)(ns - lasted_ns) / 1e9);
        parting.seconds += (double)(lasted_ns < LASTING_NS + step_ns ? lasted_ns : step_ns) / 1e9;
        if ((double)count / THUMB_CELLS > parting.share) {
            parting.share = (double)count / THUMB_CELLS;
            worst_ns = ns;
            worst_cells = lasting;
        }
    }
    parting.pixels = parting.share > 0 ? pixels_apart(rule, run, worst_ns, &worst_cells) : NAN;
    return parting;
}

void parting_ignore(struct parting_rule *rule, const struct cell_set *cells)
{
    cell_set_add_around(&rule->ignored, cells, IGNORED_AROUND);
}

double parting_ignored_share(const struct parting_rule *rule)
{
    struct range range;
    widen(&range, rule->references[0], true);
    double moving = 0;
    double ignored = 0;
    for (int i = 0; i < THUMB_CELLS; i++) {
        moving += width_at(&range, i) > NOISE;
        ignored += width_at(&range, i) > NOISE && rule->ignored.has[i];
    }
    return moving > 0 ? ignored / moving : NAN;
}
