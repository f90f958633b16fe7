#include "cli/logs/log.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/logs/batch.h"
#include "cli/logs/rows.h"
#include "cli/logs/runs.h"
#include "cli/util/say.h"

#define HEAD_LINES 256

/* The lines at the top, kept until it is known where the rows begin. */
struct head {
    struct line lines[HEAD_LINES];
    size_t count;
    size_t first_row;
    bool is_bare;
};

static bool is_blank(struct span span)
{
    size_t at = 0;
    while (at < span.length && strchr(" \t,;\"", span.text[at]))
        at++;
    return at == span.length;
}

static void keep(struct head *head, struct line line)
{
    char *copy = allocate(NULL, line.span.length + LINE_PADDING, 1);
    memset(copy + line.span.length, '\n', LINE_PADDING);
    line.span.text = memcpy(copy, line.span.text, line.span.length);
    head->lines[head->count++] = line;
}

static bool mentions(const struct head *head, const char *text, size_t length)
{
    for (size_t i = 0; i < head->count; i++) {
        if (memmem(head->lines[i].span.text, head->lines[i].span.length, text, length))
            return true;
    }
    return false;
}

#define MENTIONS(head, text) mentions(head, text, sizeof(text) - 1)

/* Returns false at the end of the file, or if the head is full. */
static bool keep_next(struct head *head, struct lines *lines)
{
    struct line line;
    do {
        if (head->count == HEAD_LINES || !lines_next(lines, &line))
            return false;
    } while (is_blank(line.span));
    keep(head, line);
    return true;
}

static bool find_header(struct head *head, struct lines *lines, struct layout *layout)
{
    while (head->first_row < head->count || keep_next(head, lines)) {
        if (layout_of_header(layout, head->lines[head->first_row++].span) &&
            !(keep_next(head, lines) &&
              layout_is_title_of(layout, head->lines[head->first_row].span)))
            return true;
    }
    /* Afterburner's first sessions may have watched only the hardware. */
    bool has_sessions = MENTIONS(head, "Hardware monitoring log");
    for (struct line line; has_sessions && lines_next(lines, &line);) {
        if (layout_of_header(layout, line.span))
            return true;
    }
    return false;
}

/* "1,19" and "2,17" are not 1.19 and 2.17. */
static bool is_numbered(const struct head *head)
{
    const struct line *rows = head->lines + head->first_row;
    size_t count = head->count - head->first_row;
    for (size_t i = 1; i < count; i++) {
        if (!memchr(rows[i].span.text, ',', rows[i].span.length) ||
            text_number(rows[i].span.text) != text_number(rows[i - 1].span.text) + 1)
            return false;
    }
    return count > 2;
}

static bool find_layout(struct head *head, struct lines *lines, struct layout *layout)
{
    if (find_header(head, lines, layout))
        return true;
    head->is_bare = true;
    for (head->first_row = 0; head->first_row < head->count; head->first_row++) {
        struct span span = head->lines[head->first_row].span;
        if (layout_of_row(layout, span, !head->is_bare))
            return !head->is_bare || !is_numbered(head);
        head->is_bare &= !layout_is_system_header(span);
    }
    return false;
}

static char *explain_head(const struct head *head, const char *name)
{
    if (head->count == 0)
        return format("%s:1: the file is empty", name);
    const char *why = "no line near the top names a frame time (frametime, MsBetweenPresents) or a "
                      "rate (fps), and it is no bare column of numbers";
    if (MENTIONS(head, "\0"))
        why = "it is not text. Unpack it, or save it as CSV";
    else if (MENTIONS(head, "Min FPS"))
        why = "this is MangoHud's summary. Give the log beside it, whose name lacks _summary";
    else if (MENTIONS(head, "Hardware monitoring log"))
        why = "this Afterburner log has neither Frametime nor Framerate. Turn those on in its "
              "Monitoring tab";
    return format("%s:%ld: %s", name, head->lines[0].number, why);
}

static char *at_line(const char *name, long line, char *why)
{
    char *text = format("%s:%ld: %s", name, line, why);
    free(why);
    return text;
}

static char *take_batch(struct rows *rows, const struct batch *batch, const char *name)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct line *line = &batch->lines[i];
        char *why = rows_take(rows, line, batch_numbers(batch, i, rows_plain_form(rows)));
        if (why)
            return at_line(name, line->number, why);
    }
    return NULL;
}

static char *read_rows(struct rows *rows, const struct head *head, struct lines *lines,
                       const char *name)
{
    for (size_t i = head->first_row; i < head->count; i++) {
        char *why = rows_take(rows, &head->lines[i], NULL);
        if (why)
            return at_line(name, head->lines[i].number, why);
    }
    struct batch *batches = allocate(NULL, 2, sizeof(*batches));
    char *why = NULL;
    int turn = 0;
    batch_start(&batches[turn], lines, rows_plain_form(rows));
    for (; !why && batches[turn].count > 0; turn = !turn) {
        batch_start(&batches[!turn], lines, rows_plain_form(rows));
        batch_wait(&batches[turn]);
        why = take_batch(rows, &batches[turn], name);
    }
    batch_wait(&batches[turn]);
    free(batches);
    return why;
}

static char *finish(struct log *log, const struct rows *rows, const char *name, long last_line,
                    double unit_ms)
{
    /* Figures from a few rows among many bad ones would pass for the whole log's. */
    if (log->unreadable > rows->frames)
        return format("%s:%ld: %s; %zu of its %zu rows are unreadable", name, log->unreadable_line,
                      log->unreadable_why, log->unreadable, log->unreadable + rows->frames);
    if (rows->frames == 0 && log->idle)
        return format("%s:%ld: no row has a frame time; no game was drawing", name, log->idle_line);
    if (rows->frames == 0)
        return format("%s:%ld: there are no rows below the header", name, last_line);
    for (size_t i = 0; i < log->run_count; i++) {
        const char *why =
            run_finish(&log->runs[i], unit_ms, rows->decimals.guessed && !rows->decimals.mark);
        if (why)
            return format("%s:%ld: %s", name, log->runs[i].first_line, why);
    }
    return NULL;
}

char *log_read(struct log *log, FILE *file, const char *name, double unit_ms)
{
    struct lines lines;
    struct head head = {0};
    struct rows rows = {.log = log};
    *log = (struct log){0};
    lines_open(&lines, file);
    bool has_layout = find_layout(&head, &lines, &rows.layout);
    if (has_layout && head.is_bare)
        log->title_lines = head.first_row;
    char *why = has_layout ? read_rows(&rows, &head, &lines, name) : NULL;
    if (!why && lines.failure)
        why = format("%s:%ld: %s", name, lines.number ? lines.number : 1, lines.failure);
    if (!why)
        why = has_layout ? finish(log, &rows, name, lines.number, unit_ms)
                         : explain_head(&head, name);
    while (head.count > 0)
        free((char *)head.lines[--head.count].span.text);
    lines_close(&lines);
    return why;
}
