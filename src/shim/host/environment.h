/* The process's variables. Not through getenv and setenv: bash, for one, has its own, which do not
 * work before its main. */
#ifndef TICKWARP_SHIM_HOST_ENVIRONMENT_H
#define TICKWARP_SHIM_HOST_ENVIRONMENT_H

/* NULL if it is not set. */
const char *environment_get(const char *name);

/* Adds or replaces a "NAME=value", which must last. Only for a constructor. */
void environment_put(char *entry);

#endif
