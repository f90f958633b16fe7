#include "base/text.h"

#include <string.h>

#include "base/units.h"

#define WHOLE_MAX INT64_C(1000000000)
#define DECIMALS_SCALE_MAX 1000000
#define NAME_MAX_LENGTH 64

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static int fold(char c)
{
    return c == '_' ? '-' : lower(c);
}

static const char *read_whole(const char *text, int64_t *out)
{
    for (*out = 0; is_digit(*text); text++) {
        *out = *out * 10 + (*text - '0');
        if (*out >= WHOLE_MAX)
            return NULL;
    }
    return text;
}

const char *text_read_ratio(const char *text, struct ratio *out)
{
    const char *start = skip_blanks(text);
    const char *end = read_whole(start, &out->num);
    out->den = 1;
    if (!end)
        return NULL;
    if (*end == '/' && end > start) {
        end = read_whole(end + 1, &out->den);
        return out->den > 0 ? end : NULL;
    }
    if ((*end == '.' || *end == ',') && is_digit(end[1])) {
        for (end++; is_digit(*end); end++) {
            if (out->den < DECIMALS_SCALE_MAX) {
                out->num = out->num * 10 + (*end - '0');
                out->den *= 10;
            } else if (out->num == 0 && *end != '0') {
                return NULL; /* too small to tell from zero, which has its own meaning */
            }
        }
    }
    return end > start ? end : NULL;
}

bool text_is(const char *text, const char *word)
{
    text = skip_blanks(text);
    for (; *word; text++, word++) {
        if (fold(*text) != *word)
            return false;
    }
    return *skip_blanks(text) == '\0';
}

size_t text_distance(const char *a, size_t a_length, const char *b)
{
    int64_t rows[3][NAME_MAX_LENGTH + 1] = {{0}};
    size_t b_length = strnlen(b, NAME_MAX_LENGTH);
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = (int64_t)j;
    for (size_t i = 1; i <= a_length; i++) {
        int64_t *row = rows[i % 3];
        const int64_t *above = rows[(i - 1) % 3];
        row[0] = (int64_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            int64_t replaced = above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            row[j] = min64(replaced, min64(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                row[j] = min64(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return (size_t)rows[a_length % 3][b_length];
}

char *text_put_fixed(char *out, uint64_t value, int decimals)
{
    char digits[20];
    int count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0 || count <= decimals);
    while (count > 0) {
        if (count == decimals)
            *out++ = '.';
        *out++ = digits[--count];
    }
    return out;
}

void text_copy_printable(char *out, const char *text, size_t size)
{
    size_t length = strnlen(text, size - 1);
    memmove(out, text, length);
    out[length] = '\0';
    for (; *out; out++) {
        unsigned char byte = (unsigned char)out[0];
        /* In UTF-8, the control characters U+0080 to U+009F take two bytes. */
        if (byte == 0xc2 && (unsigned char)out[1] >= 0x80 && (unsigned char)out[1] < 0xa0)
            out[0] = out[1] = '?';
        else if (byte < ' ' || byte == 0x7f)
            out[0] = '?';
    }
}

uint32_t text_hash(const char *text)
{
    uint32_t hash = 5381;
    for (; *text; text++)
        hash = hash * 33 + (unsigned char)*text;
    return hash;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_equals(const char *a, size_t length, const char *b)
{
    return strncmp(a, b, length) == 0 && b[length] == '\0';
}

bool text_same_name(const char *a, size_t length, const char *b)
{
    size_t i = 0;
    while (i < length && b[i] && lower(a[i]) == lower(b[i]))
        i++;
    return i == length && !b[i];
}

const char *text_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *text_program_name(const char *path)
{
    const char *backslash = strrchr(text_basename(path), '\\');
    return backslash ? backslash + 1 : text_basename(path);
}

int64_t text_number(const char *text)
{
    int64_t number = 0;
    for (text += strspn(text, " \t"); *text >= '0' && *text <= '9' && number < INT64_MAX / 100;
         text++)
        number = number * 10 + (*text - '0');
    return number;
}
