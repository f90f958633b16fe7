/* The process's environment variables. getenv and setenv are not used, because bash, for one,
 * defines its own, which do not work before its main function. */
#pragma once

/* Returns NULL if it is not set. */
const char *environment_get(const char *name);

/* Adds or replaces a "NAME=value", which must stay valid. Only a constructor may call this. */
void environment_put(char *entry);
