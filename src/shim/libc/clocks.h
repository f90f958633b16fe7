/* The clock read that all the hooks for reading a clock share. */
#pragma once

#include <time.h>

/* This is clock_gettime as the code at `caller` sees it. */
int clocks_read(clockid_t clock, struct timespec *out, const void *caller);
