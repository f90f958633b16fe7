#include "cli/logs/cells.h"

#include <endian.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/units.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)
#define EXACT_DIGITS 18
#define NUMBER_MAX 64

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

/* The top bit of each byte that is `wanted`. */
static uint64_t matches(uint64_t word, char wanted)
{
    uint64_t differs = word ^ EACH_BYTE * (unsigned char)wanted;
    uint64_t low_bits = EACH_BYTE * 0x7f;
    return ~(((differs & low_bits) + low_bits) | differs | low_bits);
}

/* Eight bytes at a time, since this is most of the work on a long log. */
void cells_split(struct cells *cells, struct span line, char separator)
{
    const char *start = line.text;
    uint64_t quotes = 0;
    int count = 0;
    for (size_t at = 0; at < line.length; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, line.text + at, sizeof(word));
        word = le64toh(word);
        if (line.length - at < sizeof(word))
            word &= (UINT64_C(1) << 8 * (line.length - at)) - 1;
        quotes |= matches(word, '"');
        for (uint64_t found = matches(word, separator); found; found &= found - 1) {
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

static bool is_digit(char c)
{
    return (unsigned char)(c - '0') <= 9;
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

/* Decides about a number's only mark. One that could part thousands goes by the rest of the file.
 */
static inline bool is_decimal(struct decimals *decimals, char mark, bool could_group)
{
    if (could_group && decimals->mark)
        return mark == decimals->mark;
    if (could_group)
        decimals->guessed = mark;
    else if (!decimals->mark)
        decimals->mark = mark;
    return true;
}

/* The bytes of what parts thousands here, other than a mark; or 0. */
static size_t spacer_length(const char *at, const char *end)
{
    static const char *const spacers[] = {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89"};
    for (size_t i = 0; i < COUNT_OF(spacers); i++) {
        size_t length = strlen(spacers[i]);
        if ((size_t)(end - at) >= length && memcmp(at, spacers[i], length) == 0)
            return length;
    }
    return 0;
}

static bool starts_group(const char *at, const char *end)
{
    return end - at >= 3 && is_digit(at[0]) && is_digit(at[1]) && is_digit(at[2]) &&
           (end - at == 3 || !is_digit(at[3]));
}

/* Where the decimal mark is, or NULL. */
static const char *find_mark(struct span cell, struct decimals *decimals)
{
    const char *end = cell.text + cell.length;
    const char *last = NULL;
    int marks = 0;
    bool differ = false;
    for (const char *at = cell.text; at < end; at++) {
        if (*at != '.' && *at != ',')
            continue;
        differ |= last && *last != *at;
        last = at;
        marks++;
    }
    if (!last || (marks > 1 && !differ))
        return NULL;
    bool could_group = marks == 1 && end - last == 4 && starts_group(last + 1, end) &&
                       last > cell.text && last - cell.text <= 3 && cell.text[0] != '0';
    return is_decimal(decimals, *last, could_group) ? last : NULL;
}

static double read_any_number(struct span cell, struct decimals *decimals)
{
    char plain[NUMBER_MAX];
    size_t length = 0;
    struct decimals learnt = *decimals;
    const char *mark = cell.length < NUMBER_MAX ? find_mark(cell, &learnt) : NULL;
    const char *end = cell.text + (cell.length < NUMBER_MAX ? cell.length : 0);
    for (const char *at = cell.text; at < end; at++) {
        size_t spacer = *at == '.' || *at == ',' ? 1 : spacer_length(at, end);
        if (at == mark)
            plain[length++] = '.';
        else if (spacer && length > 0 && (!mark || at < mark) && starts_group(at + spacer, end))
            at += spacer - 1;
        else if (is_digit(*at) || *at == '+' || *at == '-' || (*at | 0x20) == 'e')
            plain[length++] = *at;
        else
            return NAN;
    }
    plain[length] = '\0';
    char *rest;
    double number = strtod(plain, &rest);
    if (length == 0 || *rest || !isfinite(number))
        return NAN;
    *decimals = learnt;
    return number;
}

/* Digits with at most one mark among them. Returns false for anything else. */
static inline bool read_plain_number(struct span cell, struct decimals *decimals, double *out)
{
    static const double tens[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    if (cell.length - 1 >= EXACT_DIGITS)
        return false;
    const char *at = cell.text;
    const char *end = at + cell.length;
    int64_t digits = 0;
    for (; at < end && is_digit(*at); at++)
        digits = digits * 10 + (*at - '0');
    const char *mark = at;
    for (at += at < end; at < end && is_digit(*at); at++)
        digits = digits * 10 + (*at - '0');
    *out = (double)digits;
    if (mark == end)
        return true;
    if (at < end || mark == cell.text || (*mark != '.' && *mark != ','))
        return false;
    if (*mark == decimals->mark ||
        is_decimal(decimals, *mark, end - mark == 4 && mark - cell.text <= 3 && *cell.text != '0'))
        *out /= tens[end - mark - 1];
    return true;
}

double cell_number(const struct cells *cells, int index, struct decimals *decimals)
{
    double number;
    if ((unsigned)index >= (unsigned)min64(cells->count, CELLS_MAX))
        return NAN;
    if (read_plain_number(cells->list[index], decimals, &number))
        return number;
    struct span cell = cells_get(cells, index);
    return read_plain_number(cell, decimals, &number) ? number : read_any_number(cell, decimals);
}

static double read_two_digits(const char **at, const char *end)
{
    int value = 0;
    for (int i = 0; i < 2 && *at < end && is_digit(**at); i++)
        value = value * 10 + *(*at)++ - '0';
    return value;
}

/* The date is left alone: a spreadsheet may have turned it any way round. */
double cell_time_of_day(struct span cell)
{
    const char *end = cell.text + cell.length;
    const char *at = memchr(cell.text, ':', cell.length);
    if (!at || at == cell.text || !is_digit(at[-1]))
        return NAN;
    at -= at - cell.text > 1 && is_digit(at[-2]) ? 2 : 1;
    double parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && (i == 0 || (at < end && *at++ == ':')); i++)
        parts[i] = read_two_digits(&at, end);
    if (end - at >= 2 && (end[-1] | 0x20) == 'm')
        parts[0] = fmod(parts[0], 12) + ((end[-2] | 0x20) == 'p' ? 12 : 0);
    return parts[0] * 3600 + parts[1] * 60 + parts[2];
}
