/* The clock read that all the hooks for reading a clock share. */
#ifndef TICKWARP_SHIM_LIBC_CLOCKS_H
#define TICKWARP_SHIM_LIBC_CLOCKS_H

#include <time.h>

/* This is clock_gettime as the code at `caller` sees it. */
int clocks_read(clockid_t clock, struct timespec *out, const void *caller);

#endif
