#include "cli/logs/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/logs/rows.h"
#include "cli/logs/timing.h"
#include "cli/util/memory.h"

#define HEAD_LINES 256
#define AFTERBURNER_TITLE "Hardware monitoring log"

/* The file's first lines that are not blank. They are kept until the layout is known, because only
 * then is it clear which of them are rows. */
struct head {
    struct line lines[HEAD_LINES];
    size_t count;
    size_t first_row;
};

/* Returns false at the end of the file, or if the head is full. */
static bool head_extend(struct head *head, struct lines *lines)
{
    struct line line;
    do {
        if (head->count == HEAD_LINES || !lines_next(lines, &line))
            return false;
    } while (!line.text[strspn(line.text, " \t,;\"")]);
    line.text = format("%s", line.text);
    head->lines[head->count++] = line;
    return true;
}

static bool head_mentions(const struct head *head, const char *text)
{
    for (size_t i = 0; i < head->count; i++) {
        if (strstr(head->lines[i].text, text))
            return true;
    }
    return false;
}

static bool find_header(struct head *head, struct lines *lines, struct layout *layout)
{
    while (head->first_row < head->count || head_extend(head, lines)) {
        if (!layout_from_header(layout, head->lines[head->first_row++].text))
            continue;
        bool has_row_below = head_extend(head, lines);
        if (!has_row_below || !layout_is_title(layout, head->lines[head->first_row].text))
            return true;
    }
    /* Afterburner appends to one file, and its first sessions may have watched only hardware. */
    bool is_afterburner = head_mentions(head, AFTERBURNER_TITLE);
    for (struct line line; is_afterburner && lines_next(lines, &line);) {
        if (layout_from_header(layout, line.text))
            return true;
    }
    return false;
}

/* Rows such as "1,19", "2,17" and "3,16" are two columns, and not numbers with decimal commas. */
static bool has_numbered_rows(const struct head *head)
{
    const struct line *rows = head->lines + head->first_row;
    size_t count = head->count - head->first_row;
    for (size_t i = 1; i < count; i++) {
        if (!strchr(rows[i].text, ',') ||
            text_number(rows[i].text) != text_number(rows[i - 1].text) + 1)
            return false;
    }
    return count > 2;
}

static bool find_layout(struct head *head, struct lines *lines, struct rows *rows)
{
    if (find_header(head, lines, &rows->layout))
        return true;
    enum tool tool = TOOL_UNKNOWN;
    for (head->first_row = 0; head->first_row < head->count; head->first_row++) {
        const char *text = head->lines[head->first_row].text;
        if (layout_from_unnamed_row(&rows->layout, text, tool)) {
            rows->log->title_lines = tool == TOOL_UNKNOWN ? head->first_row : 0;
            return tool == TOOL_MANGOHUD || !has_numbered_rows(head);
        }
        if (layout_is_system_header(text))
            tool = TOOL_MANGOHUD;
    }
    return false;
}

/* MangoHud and Fraps write summaries beside their logs. Returns NULL if the file is not one. */
static const char *explain_summary(const struct head *head)
{
    char key[CELL_KEY_MAX];
    if (head_mentions(head, "Min FPS"))
        return "this is MangoHud's summary. Give the log beside it, whose name lacks _summary";
    if (head->count > 0 && !strcmp(cell_key(head->lines[0].text, key), "framestimemsminmaxavg"))
        return "this is Fraps's summary. Give the log beside it, whose name ends in frametimes.csv";
    return NULL;
}

static char *explain_no_layout(const struct head *head, const struct lines *lines)
{
    if (head->count == 0)
        return format("1: the file is empty");
    const char *why = "no line near the top names a frame time (frametime, MsBetweenPresents) or a "
                      "rate (fps), and it is no bare column of numbers";
    if (lines->has_zero_bytes)
        why = "it is not text. Unpack it, or save it as CSV";
    else if (explain_summary(head))
        why = explain_summary(head);
    else if (head_mentions(head, AFTERBURNER_TITLE))
        why = "this Afterburner log has neither Frametime nor Framerate. Turn those on in its "
              "Monitoring tab";
    return format("%ld: %s", head->lines[0].number, why);
}

static int busiest_window_first(const void *a, const void *b)
{
    const struct log_run *one = a;
    const struct log_run *other = b;
    size_t one_frames = one->window ? one->frames.count : 0;
    size_t other_frames = other->window ? other->frames.count : 0;
    if (one_frames != other_frames)
        return one_frames > other_frames ? -1 : 1;
    return (one->first_line > other->first_line) - (one->first_line < other->first_line);
}

static char *finish_runs(const struct rows *rows, long last_line, double unit_ms)
{
    struct log *log = rows->log;
    size_t unreadable = log->unreadable.count;
    /* Figures from a few good rows among many bad ones would pass for the whole log's. */
    if (unreadable > rows->frame_count)
        return format("%ld: %s; %zu of its %zu rows are unreadable", log->unreadable.first_line,
                      log->unreadable_why, unreadable, unreadable + rows->frame_count);
    if (rows->frame_count == 0 && log->idle.count > 0)
        return format("%ld: no row has a frame time; no game was drawing", log->idle.first_line);
    if (rows->frame_count == 0)
        return format("%ld: there are no rows below the header", last_line);
    for (struct log_run *run = log->runs; run < log->runs + log->run_count; run++) {
        const char *why = timing_settle(run, unit_ms, rows->mark.assumed && !rows->mark.known);
        if (why)
            return format("%ld: %s", run->first_line, why);
    }
    qsort(log->runs, log->run_count, sizeof(*log->runs), busiest_window_first);
    return NULL;
}

/* Like the functions that it calls, this returns NULL or a new string of the form "LINE: cause". */
static char *read_lines(struct log *log, struct head *head, struct lines *lines, double unit_ms)
{
    struct rows rows = {.log = log, .last_frame_number = NAN};
    bool has_layout = find_layout(head, lines, &rows);
    char *why = NULL;
    for (size_t i = head->first_row; has_layout && !why && i < head->count; i++)
        why = rows_read_line(&rows, &head->lines[i]);
    for (struct line line; has_layout && !why && lines_next(lines, &line);)
        why = rows_read_line(&rows, &line);
    if (why)
        return why;
    if (lines->failure)
        return format("%ld: %s", lines->number ? lines->number : 1, lines->failure);
    log->is_summary = !has_layout && explain_summary(head);
    return has_layout ? finish_runs(&rows, lines->number, unit_ms) : explain_no_layout(head, lines);
}

char *log_read(struct log *log, FILE *file, const char *name, double unit_ms)
{
    struct lines lines;
    struct head head = {0};
    *log = (struct log){0};
    lines_open(&lines, file);
    g_autofree char *why = read_lines(log, &head, &lines, unit_ms);
    lines_close(&lines);
    for (size_t i = 0; i < head.count; i++)
        free(head.lines[i].text);
    return why ? format("%s:%s", name, why) : NULL;
}

void log_free(struct log *log)
{
    for (size_t i = 0; i < log->run_count; i++) {
        free(log->runs[i].frames.list);
        free(log->runs[i].settings);
    }
    free(log->runs);
    free(log->unreadable_why);
}
