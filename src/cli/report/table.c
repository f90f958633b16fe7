#include "cli/report/table.h"

#include <math.h>
#include <stdio.h>

/* A smaller difference is not shown as better or worse. */
#define CLEAR_PERCENT 2
#define AT(field) offsetof(struct figures, field)

const struct table_row table_rows[] = {
    {"Frames", AT(frames), 0, 0},
    {"Seconds", AT(seconds), 2, 0},
    {"Average FPS", AT(fps_avg), 1, 1},
    {"1% low", AT(fps_low_1), 1, 1},
    {"0.1% low", AT(fps_low_01), 1, 1},
    {"Median frame, ms", AT(p50_ms), 2, -1},
    {"95% of frames within, ms", AT(p95_ms), 2, -1},
    {"99% of frames within, ms", AT(p99_ms), 2, -1},
    {"Longest frame, ms", AT(max_ms), 2, -1},
    {"Jitter, ms", AT(jitter_ms), 3, -1},
    {"Stutters", AT(stutters), 0, -1},
    {"Animation error, p50 ms", AT(animation_p50_ms), 3, -1},
    {"Animation error, p90 ms", AT(animation_p90_ms), 3, -1},
    {"Animation error, p99 ms", AT(animation_p99_ms), 3, -1},
    {"Game speed", AT(game_speed), 3, 0},
    {"Game timing error, avg ms", AT(game_error_mean_ms), 3, 0},
    {"Game timing error, max ms", AT(game_error_max_ms), 3, 0},
    {"Limited by the game, %", AT(bottleneck_percent[BOTTLENECK_GAME]), 1, 0},
    {"Limited by GPU or vsync, %", AT(bottleneck_percent[BOTTLENECK_SWAP]), 1, 0},
    {"Limited by the FPS cap, %", AT(bottleneck_percent[BOTTLENECK_CAP]), 1, 0},
    {0},
};

static double value_of(const struct run_summary *summary, const struct table_row *row)
{
    return *(const double *)((const char *)&summary->figures + row->offset);
}

bool table_has_row(const struct summaries *summaries, const struct table_row *row, size_t from,
                   size_t to)
{
    while (from < to && isnan(value_of(summaries->list[from], row)))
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

struct table_cell table_cell(const struct run_summary *summary, const struct table_row *row)
{
    struct table_cell cell = {"-", "", 0};
    double value = value_of(summary, row);
    double first = summary->reference ? value_of(summary->reference, row) : NAN;
    if (isnan(value))
        return cell;
    snprintf(cell.value, TABLE_CELL_MAX, value < 1e9 ? "%.*f" : "%.*e", row->decimals, value);
    if (row->better && !isnan(first))
        compare(&cell, row, value, first);
    return cell;
}
