#include "limiters.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

#include "raw.h"

static int64_t now(void)
{
    return seen_ns(CLOCK_MONOTONIC);
}

static int silent_pipe(void)
{
    static int ends[2];
    if (!ends[0] && pipe(ends) != 0)
        abort();
    return ends[0];
}

static void by_nanosleep(int64_t ns)
{
    struct timespec span = timespec_of(ns);
    nanosleep(&span, NULL);
}

static void by_absolute(int64_t ns)
{
    struct timespec deadline = timespec_of(now() + ns);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
}

static void by_millisecond(int64_t ns)
{
    usleep(1000);
}

static void by_select(int64_t ns)
{
    fd_set reads;
    FD_ZERO(&reads);
    FD_SET(silent_pipe(), &reads);
    struct timeval span = {(time_t)(ns / 1000000000), (long)(ns % 1000000000 / 1000)};
    select(silent_pipe() + 1, &reads, NULL, NULL, &span);
}

static void by_poll(int64_t ns)
{
    poll(NULL, 0, (int)((ns + 500000) / 1000000));
}

static void by_condition(int64_t ns)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static pthread_cond_t cond = PTHREAD_COND_INITIALIZER;
    struct timespec deadline = timespec_of(seen_ns(CLOCK_REALTIME) + ns);
    pthread_mutex_lock(&mutex);
    pthread_cond_timedwait(&cond, &mutex, &deadline);
    pthread_mutex_unlock(&mutex);
}

static void by_spin(int64_t ns)
{
}

static void by_sleep_and_spin(int64_t ns)
{
    if (ns > 2000000)
        by_nanosleep(ns - 2000000);
}

/* A name is a way to wait, then "-once", "-deadline" (once, to a running deadline), "-fixed" (a
 * whole period) or "-recheck". */
void limiter_hold(const char *name, int64_t period_ns)
{
    static const struct {
        const char *name;
        void (*wait)(int64_t ns);
    } ways[] = {
        {"sleep-", by_nanosleep},       {"absolute-", by_absolute}, {"ms-", by_millisecond},
        {"select-", by_select},         {"poll-", by_poll},         {"condition-", by_condition},
        {"hybrid-", by_sleep_and_spin}, {"spin-", by_spin},         {NULL, NULL},
    };
    static int64_t deadline;
    size_t way = 0;
    while (ways[way].name && strncmp(name, ways[way].name, strlen(ways[way].name)) != 0)
        way++;
    if (!ways[way].name) {
        fprintf(stderr, "no limiter %s\n", name);
        exit(2);
    }
    if (!deadline || strstr(name, "-fixed"))
        deadline = now() + period_ns;
    int64_t left = deadline - now();
    for (int64_t rest = left; rest > 0; rest = strstr(name, "-recheck") ? deadline - now() : 0)
        ways[way].wait(rest);
    deadline = (left > 0 && strstr(name, "-deadline") ? deadline : now()) + period_ns;
}
