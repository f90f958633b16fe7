/* A library that prints how far its clock is ahead of the real one, when the program ends. */
#include <stdio.h>

#include "raw.h"

__attribute__((destructor)) static void report(void)
{
    printf("lead_ns %lld\n", (long long)(seen_ns(CLOCK_MONOTONIC) - raw_ns()));
}
