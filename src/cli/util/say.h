/* Prints the command's messages. It brings in the exit statuses and `format`, which go with them.
 */
#pragma once

#include <stdbool.h>

#include "cli/util/exit.h"
#include "cli/util/memory.h"

/* Prints one line on stderr, after "tickwarp: ". Control characters in it are replaced. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints and frees a message, unless it is NULL. Returns whether there was one. */
bool say_complaint(char *why);

/* Flushes stdout. Returns false, having said why, if some of it was lost. */
bool say_flush(void);
