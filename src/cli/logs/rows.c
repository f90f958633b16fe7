#include "cli/logs/rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "cli/util/memory.h"

#define RUNS_MAX 1000
/* A number outside these is no frame time in any unit, and sums of it could overflow. */
#define VALUE_MIN 1e-9
#define VALUE_MAX 1e12

enum row_kind {
    ROW_FRAME,
    ROW_IDLE,     /* sound, but from a moment when no game was drawing */
    ROW_METADATA, /* describes the machine or its sensors */
    /* The rest are unreadable, unless they turn out to be headers. */
    ROW_TOO_SHORT,
    ROW_TOO_LONG,
    ROW_TOTAL,
    ROW_BAD_FRAMETIME,
    ROW_BAD_PARTS,
    ROW_BAD_TYPE,
};

static const char *text_in(const struct rows *rows, enum column column)
{
    return cells_get(&rows->cells, rows->layout.columns[column]);
}

static double number_in(struct rows *rows, enum column column)
{
    return layout_has(&rows->layout, column) ? number_read(text_in(rows, column), &rows->mark)
                                             : NAN;
}

/* The column that a frame's length comes from. */
static enum column main_column(const struct layout *layout)
{
    return layout_has(layout, COLUMN_FRAMETIME) ? COLUMN_FRAMETIME : COLUMN_FPS;
}

/* Whether this is a row of totals or averages that someone has added in a spreadsheet. */
static bool is_total(const struct rows *rows)
{
    static const char *const words[] = {"total",   "totals",  "grandtotal", "sum",
                                        "average", "avg",     "mean",       "median",
                                        "min",     "minimum", "max",        "maximum"};
    const char *label = cells_get(&rows->cells, 0);
    /* In a row with a swap chain, such a word is a program's name. */
    if ((*label >= '0' && *label <= '9') || *text_in(rows, COLUMN_SWAP_CHAIN))
        return false;
    char key[CELL_KEY_MAX];
    cell_key(label, key);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(key, words[i]) == 0)
            return true;
    }
    return false;
}

/* A spreadsheet may drop a row's empty last cells, so a short row is good unless something shows
 * that it was cut off or broken in two. */
static bool is_too_short(struct rows *rows, const struct line *line)
{
    const struct layout *layout = &rows->layout;
    if (rows->cells.count >= layout->width)
        return false;
    return !line->is_ended || rows->cells.count <= layout->columns[main_column(layout)] + 1 ||
           (layout_has(layout, COLUMN_PID) && isnan(number_in(rows, COLUMN_PID)));
}

static enum row_kind classify_afterburner_line(struct rows *rows)
{
    double type = number_in(rows, COLUMN_LINE_TYPE);
    /* A new session is taken to be without frames until read_header accepts its names. */
    if (type == AFTERBURNER_NAMES)
        rows->is_hardware_session = true;
    if (type != AFTERBURNER_SAMPLE)
        return type <= AFTERBURNER_UNITS ? ROW_METADATA : ROW_BAD_TYPE;
    return rows->is_hardware_session ? ROW_IDLE : ROW_FRAME;
}

static enum row_kind classify_by_shape(struct rows *rows, const struct line *line)
{
    bool is_afterburner = rows->layout.tool == TOOL_AFTERBURNER;
    if (rows->follows_system_header)
        return ROW_METADATA;
    enum row_kind kind = is_afterburner ? classify_afterburner_line(rows) : ROW_FRAME;
    if (kind != ROW_FRAME)
        return kind;
    if (is_too_short(rows, line))
        return ROW_TOO_SHORT;
    if (!is_afterburner && !cells_are_empty_from(&rows->cells, rows->layout.width))
        return ROW_TOO_LONG;
    return is_total(rows) ? ROW_TOTAL : ROW_FRAME;
}

/* The frame time may not show which mark is decimal, when another number in its row does. */
static void learn_decimal_mark(struct rows *rows)
{
    for (int i = 0; !rows->mark.known && i < rows->layout.width; i++) {
        struct decimal_mark seen = {0};
        number_read(cells_get(&rows->cells, i), &seen);
        rows->mark.known = seen.known;
    }
}

/* Afterburner and PresentMon write a row with 0 or N/A when they have no frame to time. */
static bool is_idle(const struct rows *rows, double value)
{
    char key[CELL_KEY_MAX];
    return (rows->layout.tool == TOOL_AFTERBURNER || rows->layout.tool == TOOL_PRESENTMON) &&
           (value == 0 || !strcmp(cell_key(text_in(rows, main_column(&rows->layout)), key), "na"));
}

static bool read_parts(struct rows *rows, struct frame_parts *parts)
{
    parts->game_dt = number_in(rows, COLUMN_GAME_DT);
    parts->work = number_in(rows, COLUMN_WORK);
    parts->wait = number_in(rows, COLUMN_WAIT);
    parts->swap = number_in(rows, COLUMN_SWAP);
    parts->cap = number_in(rows, COLUMN_CAP);
    parts->speed = number_in(rows, COLUMN_SPEED);
    double sum = fabs(parts->game_dt) + fabs(parts->work) + fabs(parts->wait) + fabs(parts->swap) +
                 fabs(parts->cap) + fabs(parts->speed);
    return sum < VALUE_MAX; /* false if any is NAN */
}

static double read_clock(struct rows *rows)
{
    return rows->layout.tool == TOOL_AFTERBURNER
               ? number_read_time_of_day(text_in(rows, COLUMN_TIME_OF_DAY))
               : number_in(rows, COLUMN_ELAPSED);
}

static enum row_kind read_values(struct rows *rows, struct row *row)
{
    const struct layout *layout = &rows->layout;
    if (rows->frame_count == 0)
        learn_decimal_mark(rows);
    double value = number_in(rows, main_column(layout));
    if (!(value > VALUE_MIN && value < VALUE_MAX))
        return is_idle(rows, value) ? ROW_IDLE : ROW_BAD_FRAMETIME;
    row->parts.frametime = main_column(layout) == COLUMN_FPS ? 1e3 / value : value;
    if (layout->tool == TOOL_TICKWARP && !read_parts(rows, &row->parts))
        return ROW_BAD_PARTS;
    row->clock = read_clock(rows);
    return ROW_FRAME;
}

static char *explain_unreadable(const struct rows *rows, enum row_kind kind)
{
    const struct layout *layout = &rows->layout;
    switch (kind) {
    case ROW_TOO_SHORT:
    case ROW_TOO_LONG:
        return format("it has %d cell%s where %d %s expected%s", rows->cells.count,
                      rows->cells.count == 1 ? "" : "s", layout->width,
                      layout->width == 1 ? "is" : "are",
                      kind == ROW_TOO_LONG && layout->separator == ','
                          ? "; if commas are decimal too, save it with semicolons"
                          : "");
    case ROW_BAD_FRAMETIME:
        return format("'%.40s' is no %s", text_in(rows, main_column(layout)),
                      main_column(layout) == COLUMN_FPS ? "frame rate" : "frame time");
    case ROW_TOTAL:
        return format("it sums up the others");
    case ROW_BAD_PARTS:
        return format("game_dt, work, wait, swap, cap or speed is no number");
    default:
        return format("it is none of Afterburner's kinds of line");
    }
}

/* Whether frames under the two headers can be one run. Each Afterburner session is its own. */
static bool are_compatible(const struct layout *one, const struct layout *other)
{
    return one->tool == other->tool && one->tool != TOOL_AFTERBURNER &&
           one->unit_ms == other->unit_ms && main_column(one) == main_column(other) &&
           layout_has(one, COLUMN_ELAPSED) == layout_has(other, COLUMN_ELAPSED);
}

/* A header can come again, because tools append to their logs. Returns whether this line is one. */
static bool read_header(struct rows *rows, const char *line)
{
    struct layout found;
    if (!layout_from_header(&found, line))
        return false;
    /* Below a table, a single word such as "FPS" is more likely a remark. */
    if (rows->frame_count > 0 && found.width == 1 && rows->layout.width > 1)
        return false;
    bool is_same = found.unit_ms == rows->layout.unit_ms &&
                   memcmp(found.columns, rows->layout.columns, sizeof(found.columns)) == 0;
    /* If the earlier header had no frames, it was part of a title, and so were its bad rows. */
    if (rows->frame_count == 0 && !is_same)
        rows->log->unreadable.count = 0;
    rows->continues_run &= are_compatible(&found, &rows->layout);
    rows->is_hardware_session = false;
    rows->layout = found;
    return true;
}

/* Returns whether the row is the first of its kind. */
static bool count_skipped(struct skipped_rows *skipped, const struct line *line)
{
    if (skipped->count == 0)
        skipped->first_line = line->number;
    return skipped->count++ == 0;
}

static void skip_idle_row(struct rows *rows, const struct line *line)
{
    struct log *log = rows->log;
    count_skipped(&log->idle, line);
    /* Moving the run's clock keeps the idle time out of the run. */
    if (rows->continues_run && rows->layout.tool == TOOL_AFTERBURNER)
        log->runs[log->run_count - 1].last_clock = read_clock(rows);
}

static void read_other_line(struct rows *rows, const struct line *line, enum row_kind kind)
{
    struct log *log = rows->log;
    rows->follows_system_header = layout_is_system_header(line->text);
    if (read_header(rows, line->text) || rows->follows_system_header || kind == ROW_METADATA)
        return;
    bool may_be_cut = rows->cells.count < rows->layout.width ||
                      rows->cells.count == rows->layout.columns[main_column(&rows->layout)] + 1;
    if (!line->is_ended && may_be_cut && rows->frame_count > 0) {
        log->cut_line = line->number;
    } else if (count_skipped(&log->unreadable, line)) {
        free(log->unreadable_why);
        log->unreadable_why = explain_unreadable(rows, kind);
    }
}

/* Returns the run that the current row belongs to, or NULL if that would be one run too many. */
static struct log_run *find_run(struct rows *rows, long line)
{
    struct log *log = rows->log;
    const char *source[SOURCE_PARTS] = {"", "", ""};
    if (rows->layout.tool == TOOL_PRESENTMON) {
        for (int part = 0; part < SOURCE_PARTS; part++)
            source[part] = text_in(rows, (enum column)(COLUMN_PROGRAM + part));
        for (struct log_run *run = log->runs; run < log->runs + log->run_count; run++) {
            if (run->tool == TOOL_PRESENTMON && run_has_source(run, source))
                return run;
        }
    } else if (rows->continues_run) {
        return &log->runs[log->run_count - 1];
    }
    if (log->run_count == RUNS_MAX)
        return NULL;
    rows->continues_run = true;
    log->runs = allocate(log->runs, log->run_count + 1, sizeof(*log->runs));
    run_begin(&log->runs[log->run_count], &rows->layout, source, line);
    return &log->runs[log->run_count++];
}

static char *add_frame(struct rows *rows, struct row *row, long line)
{
    const int *columns = rows->layout.columns;
    struct log_run *run = find_run(rows, line);
    if (!run)
        return format("%ld: the log has more than %d runs", line, RUNS_MAX);
    row->fps = run_needs_fps(run) ? number_in(rows, COLUMN_FPS) : NAN;
    run_add(run, row);
    rows->frame_count++;

    struct decimal_mark mark = rows->mark;
    if (mark.assumed && mark.known && mark.assumed != mark.known)
        return format("%ld: '%c' is the decimal mark here, but numbers like 1%c234 stand above. "
                      "Save the file with no thousands separator",
                      line, mark.known, mark.assumed);
    if (fabs(number_in(rows, COLUMN_SECOND_FRAMETIME) - row->parts.frametime) > 0)
        return format("%ld: columns %d and %d are both frame times, and they differ. Keep one run "
                      "a file",
                      line, columns[COLUMN_FRAMETIME] + 1, columns[COLUMN_SECOND_FRAMETIME] + 1);
    return NULL;
}

char *rows_read_line(struct rows *rows, const struct line *line)
{
    struct row row = {0};
    cells_split(&rows->cells, line->text, rows->layout.separator);
    if (cells_are_empty_from(&rows->cells, 0))
        return NULL;
    enum row_kind kind = classify_by_shape(rows, line);
    if (kind == ROW_FRAME)
        kind = read_values(rows, &row);
    if (kind == ROW_FRAME)
        return add_frame(rows, &row, line->number);
    if (kind == ROW_IDLE)
        skip_idle_row(rows, line);
    else
        read_other_line(rows, line, kind);
    return NULL;
}
