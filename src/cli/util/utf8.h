/* Text from outside, such as a game's name or output, made fit to show. */
#ifndef TICKWARP_CLI_UTIL_UTF8_H
#define TICKWARP_CLI_UTIL_UTF8_H

/* A new string, with '?' for each byte of a control character or of what is not UTF-8. */
char *utf8_clean(const char *text);

/* The same, but with the control characters that JSON escapes. */
char *utf8_for_json(const char *text);

#endif
