/* Numbers and words as text. Nothing here allocates or depends on the locale, because the shim may
 * run inside an allocator, and the locale is the game's. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ratio {
    int64_t num; /* 0 to 1e15 */
    int64_t den; /* 1 to 1e9 */
};

static inline double ratio_value(struct ratio ratio)
{
    return (double)ratio.num / (double)ratio.den;
}

/* Reads "60", "59.94", "59,94" or "60000/1001" and returns what follows it, or NULL if the text
 * starts with none of these. Decimals past the sixth are ignored. */
const char *text_read_ratio(const char *text, struct ratio *out);

/* The whole number at the start, after any blanks; 0 if there is none. */
int64_t text_number(const char *text);

/* Whether `text` is the lower-case `word`, in any case and with any blanks around it. */
bool text_is(const char *text, const char *word);

/* Returns how many edits turn one name into the other. Swapping two letters is one edit. It ignores
 * case, and takes '-' and '_' to be the same. */
size_t text_distance(const char *a, size_t a_length, const char *b);

/* Writes value / 10^decimals with a dot, unterminated, and returns the end: at most 21 bytes. */
char *text_put_fixed(char *out, uint64_t value, int decimals);

/* Copies as much as fits into `size` bytes and terminates it, with '?' for each control character.
 * `text` need not be terminated if it is that long. It may be the same as `out`. */
void text_copy_printable(char *out, const char *text, size_t size);

uint32_t text_hash(const char *text);

bool text_starts_with(const char *text, const char *prefix);

/* Whether the first `length` bytes of `a` are the whole of `b`. The second ignores case. */
bool text_equals(const char *a, size_t length, const char *b);
bool text_same_name(const char *a, size_t length, const char *b);

/* Returns what follows the last slash. */
const char *text_basename(const char *path);

/* Returns what follows the last slash or backslash, since Wine's programs have Windows paths. */
const char *text_program_name(const char *path);
