#include "cli/util/utf8.h"

#include <stdbool.h>

#include "cli/util/memory.h"

/* Control characters move the cursor, and the bidirectional ones reverse the text after them. */
static bool is_unsafe(gunichar code)
{
    return g_unichar_iscntrl(code) || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static char *replace_unsafe(const char *text, bool keeps_ascii_controls)
{
    char *clean = format("%s", text);
    for (char *at = clean; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char_validated(at, -1);
        if (!g_unichar_validate(code) || (is_unsafe(code) && !(keeps_ascii_controls && code < ' ')))
            *at = '?';
    }
    return clean;
}

char *utf8_clean(const char *text)
{
    return replace_unsafe(text, false);
}

char *utf8_for_json(const char *text)
{
    return replace_unsafe(text, true);
}
