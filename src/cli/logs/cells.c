#include "cli/logs/cells.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

#include "cli/util/memory.h"

#define NO_BREAK_SPACE "\xc2\xa0"

/* libcsv trims only ASCII blanks, and only outside quotes. */
static const char *trim(const char *text, size_t *length)
{
    const char *end = text + *length;
    for (;;) {
        if (text < end && (*text == ' ' || *text == '\t'))
            text++;
        else if (text < end && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        else if (end - text >= 2 && memcmp(text, NO_BREAK_SPACE, 2) == 0)
            text += 2;
        else if (end - text >= 2 && memcmp(end - 2, NO_BREAK_SPACE, 2) == 0)
            end -= 2;
        else
            break;
    }
    *length = (size_t)(end - text);
    return text;
}

static void add_cell(void *field, size_t length, void *data)
{
    struct cells *cells = data;
    if (cells->count++ >= CELLS_MAX)
        return;
    const char *text = trim(field, &length);
    char *copy = memcpy(cells->text + cells->text_length, text, length);
    copy[length] = '\0';
    cells->list[cells->count - 1] = copy;
    cells->text_length += length + 1;
}

static void *grow_field(void *old, size_t size)
{
    return allocate(old, size, 1);
}

/* Each line gets a new parser, so that a stray quote spoils one row and not the rest of the log. */
static void split_quoted(struct cells *cells, const char *line, char separator)
{
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_realloc_func(&parser, grow_field);
    csv_parse(&parser, line, strlen(line), add_cell, NULL, cells);
    /* A cell whose quote is never closed was cut short. It keeps the quote, so that it cannot
     * pass for a number. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, add_cell, NULL, cells) != 0) {
        char *quote = strrchr(line, '"');
        add_cell(quote, strlen(quote), cells);
    }
    csv_free(&parser);
}

/* Few lines have quotes, and sending the rest through libcsv slows a long log by a quarter. */
void cells_split(struct cells *cells, const char *line, char separator)
{
    cells->count = 0;
    cells->text_length = 0;
    if (strchr(line, '"')) {
        split_quoted(cells, line, separator);
        return;
    }
    const char *end;
    do {
        end = strchrnul(line, separator);
        add_cell((char *)line, (size_t)(end - line), cells);
        line = end + 1;
    } while (*end);
}

bool cells_are_empty_from(const struct cells *cells, int index)
{
    while (index < cells->count && !*cells_get(cells, index))
        index++;
    return index >= cells->count;
}

const char *cell_key(const char *cell, char out[CELL_KEY_MAX])
{
    size_t length = 0;
    for (const char *at = cell; *at && length < CELL_KEY_MAX - 1; at++) {
        /* The micro sign ends in this byte in both Latin-1 and UTF-8. The other is Greek mu. */
        if (*at == '\xb5' || strncmp(at, "μ", 2) == 0)
            out[length++] = 'u';
        else if (g_ascii_isalnum(*at))
            out[length++] = g_ascii_tolower(*at);
    }
    out[length] = '\0';
    return out;
}
