#include "cli/util/utf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Those that move the cursor, or turn the text after them round. */
static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* The bytes of the character that starts here; 0 if there is none, or none fit to show. */
static int length_at(const unsigned char *text, bool keeps_ascii)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return !is_control(text[0]) || (keeps_ascii && text[0] < ' ');
    int length = 0;
    while (length < 5 && text[0] << length & 0x80)
        length++;
    if (length < 2 || length > 4)
        return 0;
    uint32_t code = text[0] & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_valid = code >= least[length] && code <= 0x10ffff && code >> 11 != 0xd800 >> 11;
    return is_valid && !is_control(code) ? length : 0;
}

static char *mend(const char *text, bool keeps_ascii)
{
    char *clean = strdup(text);
    if (!clean)
        abort();
    for (char *at = clean; *at;) {
        int length = length_at((unsigned char *)at, keeps_ascii);
        if (length == 0)
            *at = '?';
        at += length ? length : 1;
    }
    return clean;
}

char *utf8_clean(const char *text)
{
    return mend(text, false);
}

char *utf8_for_json(const char *text)
{
    return mend(text, true);
}
