#include "cli/logs/rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "cli/util/memory.h"

#define RUNS_MAX 1000
/* A game may make a new window at each change of size, and its log must still open. */
#define WINDOWS_MAX 10000
/* A number outside these is no frame time in any unit, and sums of it could overflow. */
#define VALUE_MIN 1e-9
#define VALUE_MAX 1e12

enum row_kind {
    ROW_FRAME,
    ROW_IDLE,     /* sound, but from a moment when no game was drawing */
    ROW_METADATA, /* describes the machine or its sensors, or only marks a starting time */
    /* The rest are unreadable, unless they turn out to be headers. */
    ROW_TOO_SHORT,
    ROW_TOO_LONG,
    ROW_TOTAL,
    ROW_BAD_FRAMETIME,
    ROW_BAD_PARTS,
    ROW_BAD_TYPE,
    ROW_TIME_GOES_BACK,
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

/* For a column that seldom changes, whose number need not be read again in every row. */
static double steady_number_in(struct rows *rows, enum column column)
{
    struct read_cell *previous = &rows->previous[column];
    const char *text = text_in(rows, column);
    if (!*text || strlen(text) >= sizeof(previous->text))
        return number_in(rows, column);
    if (strcmp(text, previous->text) != 0) {
        g_strlcpy(previous->text, text, sizeof(previous->text));
        previous->number = number_in(rows, column);
    }
    return previous->number;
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
    return !line->is_ended || rows->cells.count <= layout->columns[layout->main_column] + 1 ||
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

/* PresentMon, and tools that sample, write a row with 0 or N/A when they have no frame to time. */
static bool is_idle(const struct rows *rows, double value)
{
    const struct layout *layout = &rows->layout;
    char key[CELL_KEY_MAX];
    if (layout->tool != TOOL_PRESENTMON && !layout_has_time_of_day(layout))
        return false;
    return value == 0 || strcmp(cell_key(text_in(rows, layout->main_column), key), "na") == 0;
}

static bool read_parts(struct rows *rows, struct row *row)
{
    struct frame_parts *parts = &row->parts;
    parts->game_dt = number_in(rows, COLUMN_GAME_DT);
    parts->work = number_in(rows, COLUMN_WORK);
    parts->wait = number_in(rows, COLUMN_WAIT);
    parts->swap = number_in(rows, COLUMN_SWAP);
    parts->cap = steady_number_in(rows, COLUMN_CAP);
    parts->speed = steady_number_in(rows, COLUMN_SPEED);
    double sum = fabs(parts->game_dt) + fabs(parts->work) + fabs(parts->wait) + fabs(parts->swap) +
                 fabs(parts->cap) + fabs(parts->speed);
    parts->paused = steady_number_in(rows, COLUMN_PAUSED);
    if (layout_has(&rows->layout, COLUMN_PAUSED))
        sum += fabs(parts->paused);
    if (layout_has(&rows->layout, COLUMN_WINDOW))
        row->window = steady_number_in(rows, COLUMN_WINDOW);
    return sum + fabs(row->window) < VALUE_MAX; /* false if any is NAN */
}

static double read_clock(struct rows *rows)
{
    if (rows->layout.tool == TOOL_AFTERBURNER)
        return number_read_time_of_day(text_in(rows, COLUMN_TIME_OF_DAY));
    if (!layout_has(&rows->layout, COLUMN_TIMESTAMP))
        return number_in(rows, COLUMN_ELAPSED);
    /* With no date before it and no seconds after it, "12:30" may be minutes and seconds. */
    const char *text = text_in(rows, COLUMN_TIMESTAMP);
    bool is_certain = strpbrk(text, " T") || strchr(text, ':') != strrchr(text, ':');
    return is_certain ? number_read_time_of_day(text) : NAN;
}

/* Fraps writes each frame's number and the time since the first frame. This turns that time into
 * the frame's length, which can be known only if the row before was of the frame before. */
static enum row_kind subtract_previous_time(struct rows *rows, double *ms)
{
    double number = number_in(rows, COLUMN_FRAME_NUMBER);
    double previous_ms = rows->last_running_ms;
    if (isnan(number) || isnan(*ms))
        return ROW_BAD_FRAMETIME;
    bool follows = number == rows->last_frame_number + 1;
    rows->last_frame_number = number;
    rows->last_running_ms = *ms;
    *ms -= previous_ms;
    if (!follows)
        return ROW_METADATA;
    return *ms < 0 ? ROW_TIME_GOES_BACK : ROW_FRAME;
}

static enum row_kind read_values(struct rows *rows, struct row *row)
{
    const struct layout *layout = &rows->layout;
    if (rows->frame_count == 0)
        learn_decimal_mark(rows);
    double value = number_in(rows, layout->main_column);
    /* PresentMon 2.0 has no frame time. Later versions define it as this sum. */
    if (layout->main_column == COLUMN_CPU_WAIT)
        value += number_in(rows, COLUMN_CPU_BUSY);
    enum row_kind kind =
        layout->tool == TOOL_FRAPS ? subtract_previous_time(rows, &value) : ROW_FRAME;
    if (kind != ROW_FRAME)
        return kind;
    if (!(value > VALUE_MIN && value < VALUE_MAX))
        return is_idle(rows, value) ? ROW_IDLE : ROW_BAD_FRAMETIME;
    row->parts.frametime = layout->main_column == COLUMN_FPS ? 1e3 / value : value;
    if (layout->tool == TOOL_TICKWARP && !read_parts(rows, row))
        return ROW_BAD_PARTS;
    row->clock = read_clock(rows);
    row->animation_error_ms = number_in(rows, COLUMN_ANIMATION_ERROR);
    bool has_source = layout->tool == TOOL_PRESENTMON || layout->tool == TOOL_UNKNOWN;
    for (int part = 0; part < SOURCE_PARTS; part++)
        row->source[part] = has_source ? text_in(rows, (enum column)(COLUMN_PROGRAM + part)) : "";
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
    case ROW_TIME_GOES_BACK:
        if (layout->main_column == COLUMN_CPU_WAIT)
            return format("'%.40s' and '%.40s' add up to no frame time",
                          text_in(rows, COLUMN_CPU_BUSY), text_in(rows, COLUMN_CPU_WAIT));
        return format("'%.40s' is no %s", text_in(rows, layout->main_column),
                      layout->main_column == COLUMN_FPS ? "frame rate" : "frame time");
    case ROW_TOTAL:
        return format("it sums up the others");
    case ROW_BAD_PARTS:
        return format("game_dt, work, wait, swap, cap, speed, window or paused is no number");
    default:
        return format("it is none of Afterburner's kinds of line");
    }
}

/* Whether frames under the two headers can be one run. Each Afterburner session is its own. */
static bool are_compatible(const struct layout *one, const struct layout *other)
{
    return one->tool == other->tool && one->tool != TOOL_AFTERBURNER &&
           one->unit_ms == other->unit_ms && one->main_column == other->main_column &&
           layout_has(one, COLUMN_ELAPSED) == layout_has(other, COLUMN_ELAPSED) &&
           layout_has(one, COLUMN_TIMESTAMP) == layout_has(other, COLUMN_TIMESTAMP) &&
           layout_has(one, COLUMN_WINDOW) == layout_has(other, COLUMN_WINDOW);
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
    if (!are_compatible(&found, &rows->layout))
        rows->first_open_run = rows->log->run_count;
    rows->last_frame_number = NAN;
    rows->is_hardware_session = false;
    rows->layout = found;
    return true;
}

/* Returns the run that the row goes on with, or NULL if there is none yet. */
static struct log_run *find_run(const struct rows *rows, const struct row *row)
{
    for (size_t i = rows->log->run_count; i > rows->first_open_run; i--) {
        if (run_has_source_of(&rows->log->runs[i - 1], row))
            return &rows->log->runs[i - 1];
    }
    return NULL;
}

static void skip_idle_row(struct rows *rows, const struct line *line)
{
    skipped_rows_add(&rows->log->idle, line->number);
    /* Moving the runs' clocks keeps the idle time out of them. */
    for (size_t i = rows->first_open_run;
         layout_has_time_of_day(&rows->layout) && i < rows->log->run_count; i++)
        rows->log->runs[i].last_clock = read_clock(rows);
}

static void read_other_line(struct rows *rows, const struct line *line, enum row_kind kind)
{
    struct log *log = rows->log;
    rows->follows_system_header = layout_is_system_header(line->text);
    if (read_header(rows, line->text) || rows->follows_system_header || kind == ROW_METADATA)
        return;
    bool may_be_cut = !*cells_get(&rows->cells, rows->layout.width - 1) ||
                      rows->cells.count == rows->layout.columns[rows->layout.main_column] + 1;
    if (!line->is_ended && may_be_cut && rows->frame_count > 0) {
        log->cut_line = line->number;
    } else if (skipped_rows_add(&log->unreadable, line->number)) {
        free(log->unreadable_why);
        log->unreadable_why = explain_unreadable(rows, kind);
    }
}

/* The windows of one log share its clock, so that a time means the same in each of their runs. */
static void align_window(struct rows *rows, struct log_run *run, const struct row *row)
{
    double began_s = row->clock / NS_PER_S - row->parts.frametime / 1e3;
    if (run == &rows->log->runs[rows->first_open_run])
        rows->first_frame_s = began_s;
    else if (began_s > rows->first_frame_s && began_s - rows->first_frame_s < VALUE_MAX)
        run->frames.start_s = began_s - rows->first_frame_s;
}

static char *add_frame(struct rows *rows, struct row *row)
{
    struct log *log = rows->log;
    long line = row->line;
    const int *columns = rows->layout.columns;
    struct log_run *run = find_run(rows, row);
    if (!run) {
        size_t most = row->window ? WINDOWS_MAX : RUNS_MAX;
        if (log->run_count >= most)
            return format("%ld: the log has more than %zu runs", line, most);
        log->runs = allocate(log->runs, log->run_count + 1, sizeof(*log->runs));
        run = &log->runs[log->run_count++];
        run_begin(run, &rows->layout, row);
        if (row->window)
            align_window(rows, run, row);
    }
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
    struct row row = {.line = line->number};
    cells_split(&rows->cells, line->text, rows->layout.separator);
    if (cells_are_empty_from(&rows->cells, 0))
        return NULL;
    enum row_kind kind = classify_by_shape(rows, line);
    if (kind == ROW_FRAME)
        kind = read_values(rows, &row);
    if (kind == ROW_FRAME)
        return add_frame(rows, &row);
    if (kind == ROW_TIME_GOES_BACK && line->is_ended)
        return format("%ld: its Time goes back, as that of a Fraps log cannot. If these are frame "
                      "times, name the column frametime",
                      line->number);
    if (kind == ROW_IDLE)
        skip_idle_row(rows, line);
    else
        read_other_line(rows, line, kind);
    return NULL;
}
