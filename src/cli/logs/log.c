#include "cli/logs/log.h"

#include <stdlib.h>
#include <string.h>

#include "cli/logs/rows.h"
#include "cli/logs/runs.h"
#include "cli/say.h"

#define HEAD_LINES 200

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

static bool find_layout(struct head *head, struct lines *lines, struct layout *layout)
{
    struct line line;
    while (head->count < HEAD_LINES && lines_next(lines, &line)) {
        if (is_blank(line.span))
            continue;
        keep(head, line);
        head->first_row = head->count;
        if (layout_of_header(layout, line.span))
            return true;
    }
    bool is_mangohud = false;
    for (head->first_row = 0; head->first_row < head->count; head->first_row++) {
        struct span span = head->lines[head->first_row].span;
        head->is_bare = !is_mangohud;
        if (layout_of_row(layout, span, is_mangohud))
            return true;
        is_mangohud |= layout_is_system_header(span);
    }
    return false;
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

static char *read_rows(struct rows *rows, const struct head *head, struct lines *lines,
                       const char *name)
{
    for (size_t i = head->first_row; i < head->count; i++) {
        char *why = rows_take(rows, &head->lines[i]);
        if (why)
            return at_line(name, head->lines[i].number, why);
    }
    for (struct line line; lines_next(lines, &line);) {
        char *why = rows_take(rows, &line);
        if (why)
            return at_line(name, line.number, why);
    }
    return NULL;
}

static char *finish(struct log *log, const struct rows *rows, const char *name, long last_line,
                    double unit_ms)
{
    /* With no header, a few numbers among much else are no log. */
    bool is_chance = rows->layout.width == 1 && log->unreadable > rows->frames;
    if (log->unreadable && (rows->frames == 0 || is_chance))
        return format("%s:%ld: %s; %zu of its %zu rows are unreadable", name, log->unreadable_line,
                      log->unreadable_why, log->unreadable, log->unreadable + rows->frames);
    if (rows->frames == 0)
        return format("%s:%ld: there are no rows below the header", name, last_line);
    for (size_t i = 0; i < log->run_count; i++) {
        const char *why = run_finish(&log->runs[i], unit_ms);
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
