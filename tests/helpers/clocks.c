/* Reads the time in every way, before and after argv[1] real milliseconds, and prints
 * "way first_ns second_ns". The first line is the real monotonic clock. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "raw.h"

struct old_time {
    long seconds;
    unsigned short ms;
    short unused[2];
};
int ftime(struct old_time *out);

static int64_t of_timeval(struct timeval time)
{
    return ns_of((struct timespec){time.tv_sec, (long)time.tv_usec * 1000});
}

static int64_t by_gettimeofday(clockid_t clock)
{
    struct timeval now;
    struct timezone zone;
    gettimeofday(&now, &zone);
    return of_timeval(now);
}

static int64_t by_time(clockid_t clock)
{
    return time(NULL) * INT64_C(1000000000);
}

static int64_t by_timespec_get(clockid_t clock)
{
    struct timespec now;
    return timespec_get(&now, TIME_UTC) == TIME_UTC ? ns_of(now) : 0;
}

static int64_t by_ftime(clockid_t clock)
{
    struct old_time now;
    ftime(&now);
    return ns_of((struct timespec){now.seconds, now.ms * 1000000L});
}

static int64_t by_syscall(clockid_t clock)
{
    struct timespec now;
    return syscall(CALL_CLOCK_GETTIME, clock, &now) == 0 ? ns_of(now) : 0;
}

static int64_t by_syscall_gettimeofday(clockid_t clock)
{
    struct raw_time now = {0, 0};
    syscall(SYS_gettimeofday, &now, NULL);
    return of_timeval((struct timeval){now.seconds, now.fraction});
}

static int64_t by_dlsym(clockid_t clock)
{
    struct raw_time now = {0, 0};
    int (*read_clock)(clockid_t, struct raw_time *) =
        dlsym(dlopen("libc.so.6", RTLD_NOW), "clock_gettime");
    read_clock(clock, &now);
    return ns_of((struct timespec){now.seconds, now.fraction});
}

static const struct {
    const char *name;
    int64_t (*read)(clockid_t clock);
    clockid_t clock;
} ways[] = {
    {"real", raw_clock_ns, CLOCK_MONOTONIC},
    {"real-wall", raw_clock_ns, CLOCK_REALTIME},
    {"monotonic", seen_ns, CLOCK_MONOTONIC},
    {"monotonic-coarse", seen_ns, CLOCK_MONOTONIC_COARSE},
    {"monotonic-syscall", by_syscall, CLOCK_MONOTONIC},
    {"monotonic-dlsym", by_dlsym, CLOCK_MONOTONIC},
    {"raw", seen_ns, CLOCK_MONOTONIC_RAW},
    {"boottime", seen_ns, CLOCK_BOOTTIME},
    {"tai", seen_ns, CLOCK_TAI},
    {"wall", seen_ns, CLOCK_REALTIME},
    {"wall-coarse", seen_ns, CLOCK_REALTIME_COARSE},
    {"wall-gettimeofday", by_gettimeofday, 0},
    {"wall-syscall", by_syscall_gettimeofday, 0},
    {"wall-timespec_get", by_timespec_get, 0},
    {"wall-ftime", by_ftime, 0},
    {"wall-time", by_time, 0},
    {"cpu", seen_ns, CLOCK_PROCESS_CPUTIME_ID},
    {"real-cpu", raw_clock_ns, CLOCK_PROCESS_CPUTIME_ID},
};
#define WAYS (sizeof(ways) / sizeof(ways[0]))

/* Keeps the quickest of several rounds, since load can pull a round's readings apart. */
static void read_all(int64_t readings[WAYS])
{
    int64_t quickest_ns = INT64_MAX;
    for (int round = 0; round < 8; round++) {
        int64_t trial[WAYS];
        int64_t start_ns = raw_ns();
        for (size_t i = 0; i < WAYS; i++)
            trial[i] = ways[i].read(ways[i].clock);
        int64_t took_ns = raw_ns() - start_ns;
        if (took_ns < quickest_ns) {
            quickest_ns = took_ns;
            memcpy(readings, trial, sizeof(trial));
        }
    }
}

int main(int argc, char **argv)
{
    int64_t readings[2][WAYS];
    read_all(readings[0]);
    if (argc > 1) {
        int64_t end_ns = raw_ns() + strtol(argv[1], NULL, 10) * INT64_C(1000000);
        /* The processor's clocks need some work to show their rate. */
        while (raw_clock_ns(CLOCK_PROCESS_CPUTIME_ID) < readings[0][WAYS - 1] + 10000000)
            continue;
        raw_sleep_until(end_ns);
    }
    read_all(readings[1]);
    for (size_t i = 0; i < WAYS; i++)
        printf("%s %lld %lld\n", ways[i].name, (long long)readings[0][i],
               (long long)readings[1][i]);
    return 0;
}
