/* Makes text from outside, such as a game's name or output, safe to show. */
#pragma once

/* Returns a new string, with '?' for each byte that belongs to a control character or is not
 * UTF-8. */
char *utf8_clean(const char *text);

/* Does the same, but keeps the ASCII control characters, which JSON escapes. */
char *utf8_for_json(const char *text);
