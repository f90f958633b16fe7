#include "cli/logs/cells.h"

#include <string.h>

#include "base/units.h"
#include "cli/logs/bytes.h"

static void add(struct cells *cells, int index, const char *from, const char *to)
{
    if (index < CELLS_MAX)
        cells->list[index] = (struct span){from, (size_t)(to - from)};
}

/* A quote counts only at the start of a cell. */
static void split_quoted(struct cells *cells, struct span line, char separator)
{
    const char *start = line.text;
    const char *end = line.text + line.length;
    bool may_open = true;
    bool is_quoted = false;
    cells->count = 0;
    for (const char *at = start; at < end; at++) {
        if (*at == '"' && (is_quoted || may_open)) {
            is_quoted = !is_quoted;
        } else if (*at == separator && !is_quoted) {
            add(cells, cells->count++, start, at);
            start = at + 1;
            may_open = true;
        } else if (*at != ' ' && !is_quoted) {
            may_open = false;
        }
    }
    add(cells, cells->count++, start, end);
}

/* Eight bytes at a time, for PresentMon's long lines. */
void cells_split(struct cells *cells, struct span line, char separator)
{
    const char *start = line.text;
    uint64_t quotes = 0;
    int count = 0;
    for (size_t at = 0; at < line.length; at += sizeof(uint64_t)) {
        uint64_t word = bytes_load(line.text + at);
        if (line.length - at < sizeof(word))
            word &= (UINT64_C(1) << 8 * (line.length - at)) - 1;
        quotes |= bytes_equal(word, '"');
        for (uint64_t found = bytes_equal(word, separator); found; found &= found - 1) {
            const char *stop = line.text + at + __builtin_ctzll(found) / 8;
            add(cells, count++, start, stop);
            start = stop + 1;
        }
    }
    add(cells, count++, start, line.text + line.length);
    cells->count = count;
    if (quotes)
        split_quoted(cells, line, separator);
}

/* The bytes of the padding at the start, or at the end: a blank, a zero or a no-break space. */
static size_t padding(struct span span, bool at_end)
{
    if (span.length >= 1 && strchr(" \t", span.text[at_end ? span.length - 1 : 0]))
        return 1;
    return span.length >= 2 &&
                   memcmp(span.text + (at_end ? span.length - 2 : 0), "\xc2\xa0", 2) == 0
               ? 2
               : 0;
}

static struct span trim(struct span span)
{
    for (size_t size; (size = padding(span, false));)
        span = (struct span){span.text + size, span.length - size};
    for (size_t size; (size = padding(span, true));)
        span.length -= size;
    return span;
}

struct span cells_get(const struct cells *cells, int index)
{
    if (index < 0 || index >= cells->count || index >= CELLS_MAX)
        return (struct span){"", 0};
    struct span cell = trim(cells->list[index]);
    if (cell.length >= 2 && cell.text[0] == '"' && cell.text[cell.length - 1] == '"')
        return trim((struct span){cell.text + 1, cell.length - 2});
    return cell;
}

bool cells_end_at(const struct cells *cells, int index)
{
    int listed = (int)min64(cells->count, CELLS_MAX);
    while (index < listed && cells_get(cells, index).length == 0)
        index++;
    return index >= listed;
}

void cell_name(struct span cell, char out[CELL_NAME_MAX])
{
    size_t length = 0;
    for (size_t i = 0; i < cell.length && length < CELL_NAME_MAX - 1; i++) {
        char c = cell.text[i];
        bool is_micro = c == '\xb5' || (i > 0 && memcmp(cell.text + i - 1, "μ", 2) == 0);
        if (is_micro)
            out[length++] = 'u';
        else if (is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'))
            out[length++] = (char)(c | 0x20);
    }
    out[length] = '\0';
}
