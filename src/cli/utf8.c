#include "cli/utf8.h"

#include <stdint.h>

#include "cli/say.h"

/* The bytes of the printable character that starts here, or 0. */
static int printable_length(const unsigned char *text)
{
    static const uint32_t least[] = {0, ' ', 0xa0, 0x800, 0x10000};
    if (text[0] < 0x80)
        return text[0] >= ' ' && text[0] != 0x7f;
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
    return code >= least[length] && code <= 0x10ffff && code >> 11 != 0xd800 >> 11 ? length : 0;
}

char *utf8_clean(const char *text)
{
    char *clean = format("%s", text);
    for (char *at = clean; *at;) {
        int length = printable_length((unsigned char *)at);
        if (length == 0)
            *at = '?';
        at += length ? length : 1;
    }
    return clean;
}
