#include "cli/report/table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CLEAR_PERCENT 2
#define AT(field) offsetof(struct figures, field)

const struct table_row table_rows[] = {
    {"Frames", AT(frames), 0, 0},
    {"Seconds", AT(seconds), 2, 0},
    {"Average FPS", AT(fps_avg), 1, 1},
    {"1% low", AT(fps_low_1), 1, 1},
    {"0.1% low", AT(fps_low_01), 1, 1},
    {"Frame time p50, ms", AT(p50_ms), 2, -1},
    {"Frame time p95, ms", AT(p95_ms), 2, -1},
    {"Frame time p99, ms", AT(p99_ms), 2, -1},
    {"Longest frame, ms", AT(max_ms), 2, -1},
    {"Jitter, ms", AT(jitter_ms), 3, -1},
    {"Stutters", AT(stutters), 0, -1},
    {"Game speed", AT(game_speed), 3, 0},
    {"game_dt strays, mean ms", AT(stray_mean_ms), 3, 0},
    {"game_dt strays, most ms", AT(stray_max_ms), 3, 0},
    {"Held by the game, %", AT(held[HOLDER_GAME]), 1, 0},
    {"Held by the swap, %", AT(held[HOLDER_SWAP]), 1, 0},
    {"Held by the cap, %", AT(held[HOLDER_CAP]), 1, 0},
    {0},
};

static double value_of(const struct digest *digest, const struct table_row *row)
{
    return *(const double *)((const char *)&digest->figures + row->offset);
}

size_t table_reference(const struct digests *digests, size_t run)
{
    const struct digest *digest = digests->list[run];
    const char *first_file = digests->list[0]->file;
    if (digest->file == first_file)
        return run;
    size_t best = 0;
    int most = 0;
    for (size_t other = 0; digests->list[other]->file == first_file; other++) {
        int alike = 0;
        while (alike < IDENTITY_COUNT &&
               strcmp(digest->identity[alike], digests->list[other]->identity[alike]) == 0)
            alike++;
        if (alike > most) {
            most = alike;
            best = other;
        }
    }
    return best;
}

const char *table_heading(const struct digests *digests, size_t run, char out[TABLE_CELL_MAX])
{
    char letters[LETTERS_MAX];
    size_t reference = table_reference(digests, run);
    snprintf(out, TABLE_CELL_MAX, "vs %s", digest_letters(reference, letters));
    return reference == run ? "" : out;
}

bool table_has_row(const struct digests *digests, const struct table_row *row, size_t from,
                   size_t to)
{
    while (from < to && isnan(value_of(digests->list[from], row)))
        from++;
    return from < to;
}

static void compare(struct table_cell *cell, const struct table_row *row, double value,
                    double first)
{
    double percent = 100 * (value - first) / first;
    if (row->decimals == 0 || first == 0)
        snprintf(cell->difference, TABLE_CELL_MAX, "%+.*f", row->decimals, value - first);
    else if (percent >= 999.5)
        snprintf(cell->difference, TABLE_CELL_MAX, "x%.*g", percent < 99850 ? 3 : 1, value / first);
    else
        snprintf(cell->difference, TABLE_CELL_MAX, "%+.*f%%", fabs(percent) < 99.95, percent);
    if (fabs(percent) >= CLEAR_PERCENT)
        cell->verdict = value > first ? row->better : -row->better;
}

struct table_cell table_cell(const struct digests *digests, const struct table_row *row, size_t run)
{
    struct table_cell cell = {"-", "", 0};
    double value = value_of(digests->list[run], row);
    size_t reference = table_reference(digests, run);
    double first = value_of(digests->list[reference], row);
    if (isnan(value))
        return cell;
    snprintf(cell.value, TABLE_CELL_MAX, value < 1e9 ? "%.*f" : "%.*e", row->decimals, value);
    if (row->better && !isnan(first) && reference != run)
        compare(&cell, row, value, first);
    return cell;
}

void table_change_text(const struct change *change, char *out, size_t size)
{
    if (change->cap > 0)
        snprintf(out, size, "cap %g, speed x%g", change->cap, change->speed);
    else
        snprintf(out, size, "no cap, speed x%g", change->speed);
}
