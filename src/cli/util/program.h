/* Finds a program by its name, as a shell does. */
#ifndef TICKWARP_CLI_UTIL_PROGRAM_H
#define TICKWARP_CLI_UTIL_PROGRAM_H

#include <stdbool.h>

/* Returns the file that execvp would run, as a new string, or NULL if there is none. */
char *program_find(const char *name);

bool program_exists(const char *name);

#endif
