/* The clock read that all the hooks for reading a clock share. */
#ifndef TICKWARP_SHIM_LIBC_CLOCKS_H
#define TICKWARP_SHIM_LIBC_CLOCKS_H

#include <stdbool.h>
#include <time.h>

/* Stores the game's time on this clock, for the code at `caller`. Returns false if that code is to
 * get the real time instead. */
bool clocks_read(clockid_t clock, struct timespec *out, const void *caller);

/* This is clock_gettime as the code at `caller` sees it. */
int clocks_get(clockid_t clock, struct timespec *out, const void *caller);

#endif
