#include "cli/logs/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/text.h"
#include "base/units.h"

#define NUMBER_MAX 64
#define DIGITS "0123456789"

/* Returns the length of the thousands separator that `at` points to, or 0 if there is none. */
static size_t separator_length(const char *at)
{
    static const char *const separators[] = {".", ",", " ", "'", "\u00a0", "\u202f", "\u2009"};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        size_t length = strlen(separators[i]);
        if (text_starts_with(at, separators[i]) && strspn(at + length, DIGITS) == 3)
            return length;
    }
    return 0;
}

/* Returns where the cell's decimal mark is, or NULL if it has none. */
static const char *find_decimal_mark(const char *cell, struct decimal_mark *mark)
{
    const char *first = strpbrk(cell, ".,");
    if (!first)
        return NULL;
    const char *last = first;
    for (const char *at = first; at; at = strpbrk(at + 1, ".,"))
        last = at;
    if (last != first && *last == *first)
        return NULL;

    bool may_group_thousands = last == first && *cell != '0' && last > cell && last <= cell + 3 &&
                               strlen(last + 1) == 3 && strspn(last + 1, DIGITS) == 3;
    if (may_group_thousands && mark->known)
        return *last == mark->known ? last : NULL;
    if (may_group_thousands)
        mark->assumed = *last;
    else if (!mark->known)
        mark->known = *last;
    return last;
}

/* Copies a number in the form that strtod takes. Returns false if the cell holds anything else. */
static bool normalise(const char *cell, struct decimal_mark *mark, char out[NUMBER_MAX])
{
    size_t length = strlen(cell);
    /* A comma at either end is a separator, in a file whose separator is not known yet. */
    if (length == 0 || length >= NUMBER_MAX || cell[0] == ',' || cell[length - 1] == ',')
        return false;
    const char *point = find_decimal_mark(cell, mark);
    for (const char *at = cell; *at; at++) {
        if (at == point)
            *out++ = '.';
        else if (strchr(DIGITS "+-eE", *at))
            *out++ = *at;
        else if (at > cell && (!point || at < point) && separator_length(at) > 0)
            at += separator_length(at) - 1;
        else
            return false;
    }
    *out = '\0';
    return true;
}

double number_read(const char *cell, struct decimal_mark *mark)
{
    char *end;
    /* Nearly every cell can go to strtod as it is. Hexadecimal must not. */
    if (mark && mark->known == '.' && *cell >= '0' && *cell <= '9' && cell[1] != 'x' &&
        cell[1] != 'X') {
        double number = strtod(cell, &end);
        if (!*end && isfinite(number))
            return number;
    }
    struct decimal_mark learnt = mark ? *mark : (struct decimal_mark){0};
    char plain[NUMBER_MAX];
    if (!normalise(cell, &learnt, plain))
        return NAN;
    double number = strtod(plain, &end);
    if (*end || !isfinite(number))
        return NAN;
    if (mark)
        *mark = learnt;
    return number;
}

/* The date is ignored, because a spreadsheet may have put its parts in any order. */
double number_read_time_of_day(const char *cell)
{
    static const char *const formats[] = {"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"};
    const char *colon = strchr(cell, ':');
    if (!colon || colon == cell)
        return NAN;
    const char *hour = colon - (colon - cell >= 2 && isdigit((unsigned char)colon[-2]) ? 2 : 1);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct tm time = {0};
        if (strptime(hour, formats[i], &time))
            return time.tm_hour * 3600 + time.tm_min * 60 + time.tm_sec;
    }
    return NAN;
}
