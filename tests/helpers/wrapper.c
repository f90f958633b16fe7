/* An ordinary interposer, which finds what it wraps by dlsym(RTLD_NEXT). Its constructor reads
 * the clock, before the shim's has run if it is loaded later. */
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

#include "raw.h"

static int swaps;
static volatile int tai_reads;
static int64_t first_read_ns;

/* Would overflow the stack if dlsym took the shim for its caller. */
pid_t getppid(void)
{
    pid_t (*real)(void) = dlsym(RTLD_NEXT, "getppid");
    return real() > 0 ? -7 : 0;
}

void glXSwapBuffers(void *display, unsigned long window)
{
    void (*real)(void *, unsigned long) = dlsym(RTLD_NEXT, "glXSwapBuffers");
    swaps++;
    real(display, window);
}

int clock_gettime(clockid_t clock, struct timespec *out)
{
    int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
    tai_reads += clock == CLOCK_TAI;
    return real(clock, out);
}

__attribute__((constructor)) static void start(void)
{
    first_read_ns = seen_ns(CLOCK_MONOTONIC);
}

__attribute__((destructor)) static void report(void)
{
    int (*first)(clockid_t, struct timespec *) = dlsym(RTLD_DEFAULT, "clock_gettime");
    tai_reads = 0;
    first(CLOCK_TAI, &(struct timespec){0});
    printf("wrapper_clock_reads %d\n", tai_reads);
    printf("wrapper_swaps %d\nwrapper_ppid %d\nwrapper_age_ns %lld\n", swaps, getppid(),
           (long long)(seen_ns(CLOCK_MONOTONIC) - first_read_ns));
}
