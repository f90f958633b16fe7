#include "cli/logs/rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/logs/runs.h"
#include "cli/util/say.h"

/* In any unit. Past these a number is no frame time, and sums of it would overflow. */
#define VALUE_MIN 1e-9
#define VALUE_MAX 1e12
#define AFTERBURNER_SAMPLE 80
#define AFTERBURNER_NAMES 2
#define AFTERBURNER_LAST_HEADER 3

enum fault {
    FAULT_NONE,
    FAULT_NO_ROW, /* nor meant as one */
    FAULT_IDLE,
    FAULT_SHORT,
    FAULT_LONG,
    FAULT_FRAMETIME,
    FAULT_SUMMARY,
    FAULT_OWN_COLUMN,
    FAULT_KIND,
};

static inline double number_in(struct rows *rows, enum column column)
{
    int index = rows->layout.columns[column];
    if (index < 0)
        return NAN;
    return rows->numbers ? rows->numbers[index] : cell_number(&rows->cells, index, &rows->decimals);
}

static enum column main_column(const struct layout *layout)
{
    return layout_has(layout, COLUMN_FRAMETIME) ? COLUMN_FRAMETIME : COLUMN_FPS;
}

/* A row that someone has added in a spreadsheet. */
static bool is_summary(const struct cells *cells)
{
    static const char *const words[] = {"total",   "totals",  "grandtotal", "sum",
                                        "average", "avg",     "mean",       "median",
                                        "min",     "minimum", "max",        "maximum"};
    char name[CELL_NAME_MAX];
    cell_name(cells->list[0], name);
    for (size_t i = 0; i < COUNT_OF(words) && name[0] >= 'a'; i++) {
        if (strcmp(name, words[i]) == 0)
            return true;
    }
    return false;
}

static enum fault check_shape(struct rows *rows, const struct line *line)
{
    const struct layout *layout = &rows->layout;
    const struct cells *cells = &rows->cells;
    if (layout->tool == TOOL_AFTERBURNER) {
        double kind = number_in(rows, COLUMN_KIND);
        rows->is_frameless |= kind == AFTERBURNER_NAMES; /* until the line proves to be a header */
        if (kind != AFTERBURNER_SAMPLE)
            return kind <= AFTERBURNER_LAST_HEADER ? FAULT_NO_ROW : FAULT_KIND;
        if (rows->is_frameless)
            return FAULT_IDLE;
    }
    /* Empty cells at the end may have been left out, but the frame time must not be cut. In
     * PresentMon's rows text comes before it, so its other cells have to be in their places. */
    if (cells->count < layout->width &&
        (!line->is_ended ||
         (layout_has(layout, COLUMN_PID) && isnan(number_in(rows, COLUMN_PID))) ||
         cells->count <= layout->columns[main_column(layout)] + 1))
        return FAULT_SHORT;
    if (cells->count > layout->width && layout->tool != TOOL_AFTERBURNER &&
        !cells_end_at(cells, layout->width))
        return FAULT_LONG;
    bool may_be_word = !(*line->span.text >= '0' && *line->span.text <= '9') &&
                       cells_get(cells, layout->columns[COLUMN_SWAP_CHAIN]).length == 0;
    return may_be_word && is_summary(cells) ? FAULT_SUMMARY : FAULT_NONE;
}

static bool read_own_columns(struct rows *rows, struct frame_parts *parts)
{
    parts->game_dt = number_in(rows, COLUMN_GAME_DT);
    parts->work = number_in(rows, COLUMN_WORK);
    parts->wait = number_in(rows, COLUMN_WAIT);
    parts->swap = number_in(rows, COLUMN_SWAP);
    parts->cap = number_in(rows, COLUMN_CAP);
    parts->speed = number_in(rows, COLUMN_SPEED);
    return fabs(parts->game_dt) + fabs(parts->work) + fabs(parts->wait) + fabs(parts->swap) +
               fabs(parts->cap) + fabs(parts->speed) <
           VALUE_MAX;
}

/* These two tools write a row even so. */
static bool is_idle(const struct rows *rows, double value)
{
    if (rows->layout.tool != TOOL_AFTERBURNER && rows->layout.tool != TOOL_PRESENTMON)
        return false;
    char name[CELL_NAME_MAX];
    cell_name(cells_get(&rows->cells, rows->layout.columns[main_column(&rows->layout)]), name);
    return value == 0 || strcmp(name, "na") == 0;
}

static double time_of_day(const struct rows *rows)
{
    return cell_time_of_day(cells_get(&rows->cells, rows->layout.columns[COLUMN_STAMP]));
}

static enum fault read_row(struct rows *rows, const struct line *line, struct row *row)
{
    const struct layout *layout = &rows->layout;
    enum fault fault = rows->numbers ? FAULT_NONE : check_shape(rows, line);
    if (fault)
        return fault;
    /* Any number of the first row may tell which mark is decimal. */
    for (int i = 0; rows->frames == 0 && i < layout->width; i++) {
        struct decimals seen = {0};
        cell_number(&rows->cells, i, &seen);
        if (!rows->decimals.mark)
            rows->decimals.mark = seen.mark;
    }
    double value = number_in(rows, main_column(layout));
    if (!(value > VALUE_MIN && value < VALUE_MAX))
        return is_idle(rows, value) ? FAULT_IDLE : FAULT_FRAMETIME;
    row->parts.frametime = layout_has(layout, COLUMN_FRAMETIME) ? value : 1e3 / value;
    if (layout->tool == TOOL_TICKWARP && !read_own_columns(rows, &row->parts))
        return FAULT_OWN_COLUMN;
    row->clock =
        layout->tool == TOOL_AFTERBURNER ? time_of_day(rows) : number_in(rows, COLUMN_ELAPSED);
    return FAULT_NONE;
}

static char *describe(const struct rows *rows, enum fault fault)
{
    const struct layout *layout = &rows->layout;
    struct span cell = cells_get(&rows->cells, layout->columns[main_column(layout)]);
    switch (fault) {
    case FAULT_SHORT:
    case FAULT_LONG:
        return format("it has %d cell%s where %d %s expected%s", rows->cells.count,
                      rows->cells.count == 1 ? "" : "s", layout->width,
                      layout->width == 1 ? "is" : "are",
                      fault == FAULT_LONG && layout->separator == ','
                          ? "; if commas are decimal too, save it with semicolons"
                          : "");
    case FAULT_FRAMETIME:
        return format("'%.*s' is no %s", (int)min64((int64_t)cell.length, 40), cell.text,
                      main_column(layout) == COLUMN_FPS ? "frame rate" : "frame time");
    case FAULT_SUMMARY:
        return format("it sums up the others");
    case FAULT_OWN_COLUMN:
        return format("game_dt, work, wait, swap, cap or speed is no number");
    default:
        return format("it is none of Afterburner's kinds of line");
    }
}

/* Logs get appended to, and a title may have looked like a header. */
static bool take_header(struct rows *rows, struct span line)
{
    struct layout found;
    rows->skips_next = layout_is_system_header(line);
    /* Every name of a frame time or a rate has one of these. */
    bool may_be = memchr(line.text, 'm', line.length) || memchr(line.text, 'M', line.length) ||
                  memchr(line.text, 'f', line.length) || memchr(line.text, 'F', line.length);
    /* Below a table, a single word is more likely a remark. */
    if (!may_be || !layout_of_header(&found, line) ||
        (rows->frames > 0 && found.width == 1 && rows->layout.width > 1))
        return rows->skips_next;
    rows->has_run &=
        found.tool == rows->layout.tool && found.tool != TOOL_AFTERBURNER &&
        found.unit_ms == rows->layout.unit_ms &&
        main_column(&found) == main_column(&rows->layout) &&
        layout_has(&found, COLUMN_ELAPSED) == layout_has(&rows->layout, COLUMN_ELAPSED);
    bool is_again = found.unit_ms == rows->layout.unit_ms &&
                    memcmp(found.columns, rows->layout.columns, sizeof(found.columns)) == 0;
    if (rows->frames == 0 && !is_again) {
        free(rows->log->unreadable_why);
        rows->log->unreadable_why = NULL;
        rows->log->unreadable = 0;
    }
    rows->layout = found;
    rows->is_frameless = false;
    return true;
}

/* The run's time leaves it out. */
static void take_idle_line(struct rows *rows, const struct line *line)
{
    struct log *log = rows->log;
    if (log->idle++ == 0)
        log->idle_line = line->number;
    if (rows->has_run && rows->layout.tool == TOOL_AFTERBURNER)
        log->runs[log->run_count - 1].clock = time_of_day(rows);
}

static void take_other_line(struct rows *rows, const struct line *line, enum fault fault)
{
    struct log *log = rows->log;
    if (rows->numbers)
        cells_split(&rows->cells, line->span, rows->layout.separator);
    if (cells_end_at(&rows->cells, 0))
        return;
    bool is_skipped = rows->skips_next;
    if (take_header(rows, line->span) || is_skipped || fault == FAULT_NO_ROW)
        return;
    bool may_be_cut = rows->cells.count < rows->layout.width ||
                      rows->cells.count == rows->layout.columns[main_column(&rows->layout)] + 1;
    if (!line->is_ended && may_be_cut && rows->frames > 0) {
        log->cut_line = line->number;
    } else if (log->unreadable++ == 0) {
        log->unreadable_line = line->number;
        log->unreadable_why = describe(rows, fault);
    }
}

static char *check_ambiguity(struct rows *rows)
{
    const struct decimals *decimals = &rows->decimals;
    if (decimals->guessed && decimals->mark && decimals->guessed != decimals->mark)
        return format(
            "'%c' is the decimal mark here, but numbers like 1%c234 stand above. Save the "
            "file with no thousands separator",
            decimals->mark, decimals->guessed);
    if (layout_has(&rows->layout, COLUMN_TWIN) &&
        fabs(number_in(rows, COLUMN_TWIN) - number_in(rows, COLUMN_FRAMETIME)) > 0)
        return format(
            "columns %d and %d are both frame times, and they differ. Keep one run a file",
            rows->layout.columns[COLUMN_FRAMETIME] + 1, rows->layout.columns[COLUMN_TWIN] + 1);
    return NULL;
}

static struct log_run *run_for(struct rows *rows, long line)
{
    struct log *log = rows->log;
    if (rows->layout.tool == TOOL_PRESENTMON)
        return runs_find(log, &rows->layout, &rows->cells, line);
    if (rows->has_run)
        return &log->runs[log->run_count - 1];
    rows->has_run = true;
    return runs_begin(log, &rows->layout, line);
}

struct plain_form rows_plain_form(const struct rows *rows)
{
    const struct layout *layout = &rows->layout;
    bool may_be =
        rows->frames > 0 && layout->tool != TOOL_PRESENTMON && layout->tool != TOOL_AFTERBURNER;
    return numbers_plain_form(layout->separator, &rows->decimals, may_be ? layout->width : 0);
}

char *rows_take(struct rows *rows, const struct line *line, const double *numbers)
{
    struct row row;
    rows->numbers = numbers;
    if (!numbers)
        cells_split(&rows->cells, line->span, rows->layout.separator);
    enum fault fault = rows->skips_next ? FAULT_NO_ROW : read_row(rows, line, &row);
    if (fault == FAULT_IDLE)
        take_idle_line(rows, line);
    else if (fault)
        take_other_line(rows, line, fault);
    if (fault)
        return NULL;
    struct log_run *run = run_for(rows, line->number);
    if (!run)
        return format("the log has more than %d runs", LOG_RUNS_MAX);
    row.fps = run_wants_fps(run) ? number_in(rows, COLUMN_FPS) : NAN;
    run_add(run, &row);
    rows->frames++;
    return check_ambiguity(rows);
}
