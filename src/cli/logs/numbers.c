#include "cli/logs/numbers.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/units.h"
#include "cli/logs/bytes.h"

#define NUMBER_MAX 64

static const double tens[] = {1,    10,   100,  1000, 1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                              1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

/* Decides about a number's only mark. One that could part thousands goes by the rest of the file.
 */
static bool is_decimal(struct decimals *decimals, char mark, bool could_group)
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
    /* Such a comma is a separator, of a file whose separator is not known yet. */
    if (cell.text[0] == ',' || cell.text[cell.length - 1] == ',')
        return NAN;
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

/* Unrolled, so that each length has a branch of its own to be predicted. */
__attribute__((always_inline)) static inline const char *read_digits(const char *at,
                                                                     uint64_t *number)
{
#pragma GCC unroll 20
    for (size_t i = 0; i < COUNT_OF(tens); i++) {
        uint64_t digit = (unsigned char)at[i] - (uint64_t)'0';
        if (digit > 9)
            return at + i;
        *number = *number * 10 + digit;
    }
    return at + COUNT_OF(tens);
}

/* Digits, with at most this mark among them. Returns what follows, or NULL if they are none or too
 * many. The result is the nearest double, or from 16 digits on next to it. */
__attribute__((always_inline)) static inline const char *read_plain(const char *start, char mark,
                                                                    double *out)
{
    uint64_t number = 0;
    const char *point = read_digits(start, &number);
    const char *at = *point == mark ? read_digits(point + 1, &number) : point;
    if (point == start || at == point + 1 || at - start >= (ptrdiff_t)COUNT_OF(tens))
        return NULL;
    *out = (double)(int64_t)number / tens[at - point - (at > point)];
    return at;
}

/* With none known yet, one that no number has. */
static char mark_of(const struct decimals *decimals)
{
    return (char)(decimals->mark      ? decimals->mark
                  : decimals->guessed ? decimals->guessed
                                      : NO_MARK);
}

struct plain_form numbers_plain_form(char separator, const struct decimals *decimals, int width)
{
    char mark = mark_of(decimals);
    bool can_be = mark != separator && width <= PLAIN_WIDTH_MAX;
    return (struct plain_form){separator, mark, can_be ? width : 0};
}

bool numbers_of_plain_row(struct span line, struct plain_form form, double *out)
{
    const char *at = line.text;
    for (int i = 0; i < form.width - 1; i++) {
        if (!(at = read_plain(at, form.mark, &out[i])) || *at++ != form.separator)
            return false;
    }
    return form.width > 0 &&
           read_plain(at, form.mark, &out[form.width - 1]) == line.text + line.length;
}

double cell_number(const struct cells *cells, int index, struct decimals *decimals)
{
    double number;
    struct span cell = cells_get(cells, index);
    if (cell.length == 0)
        return NAN;
    bool is_plain = read_plain(cell.text, mark_of(decimals), &number) == cell.text + cell.length;
    return is_plain ? number : read_any_number(cell, decimals);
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
