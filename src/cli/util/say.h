/* Prints the command's messages. */
#ifndef TICKWARP_CLI_UTIL_SAY_H
#define TICKWARP_CLI_UTIL_SAY_H

#include <stdbool.h>
#include <stddef.h>

#include "cli/util/exit.h"

/* Prints one line on stderr, after "tickwarp: ". Control characters in it are replaced. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints and frees a message, unless it is NULL. Returns whether there was one. */
bool say_complaint(char *why);

/* Flushes stdout. Returns false, having said why, if some of it was lost. */
bool say_flush(void);

/* A new string, and reallocarray. Both end the command if memory has run out. */
char *format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
void *allocate(void *old, size_t count, size_t size) __attribute__((returns_nonnull));

#endif
