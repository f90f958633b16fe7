#include "demo/limiter.h"

#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/select.h>
#include <time.h>

#include "demo/world.h"

#define PERIOD (1.0 / TICK_RATE)

struct limiter {
    const char *name;
    void (*wait)(double seconds);
    bool runs_on; /* Each deadline follows from the last, unless a slow frame resets it. */
    bool rechecks;
};

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static struct timespec timespec_of(double seconds)
{
    long long ns = (long long)(seconds * 1e9) + 1;
    return (struct timespec){(time_t)(ns / 1000000000), (long)(ns % 1000000000)};
}

static void by_sleep(double seconds)
{
    struct timespec span = timespec_of(seconds);
    nanosleep(&span, NULL);
}

static void by_whole_period(double seconds)
{
    by_sleep(PERIOD);
}

static void by_short_sleep(double seconds)
{
    by_sleep(seconds < 0.001 ? seconds : 0.001);
}

static void by_select(double seconds)
{
    struct timespec span = timespec_of(seconds);
    pselect(0, NULL, NULL, NULL, &span, NULL);
}

static void by_condition(double seconds)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
    struct timespec deadline = timespec_of(seconds_now() + seconds);
    pthread_mutex_lock(&mutex);
    pthread_cond_clockwait(&never, &mutex, CLOCK_MONOTONIC, &deadline);
    pthread_mutex_unlock(&mutex);
}

static void by_nothing(double seconds)
{
}

const struct limiter *limiter_named(const char *name)
{
    static const struct limiter limiters[] = {
        {"deadline", by_sleep, true, false},       {"sleep", by_sleep, false, false},
        {"fixed", by_whole_period, false, false},  {"recheck", by_short_sleep, true, true},
        {"spin", by_nothing, true, true},          {"select", by_select, false, false},
        {"condition", by_condition, false, false}, {"none", by_nothing, false, false},
    };
    for (size_t i = 0; i < sizeof(limiters) / sizeof(*limiters); i++) {
        if (strcmp(name, limiters[i].name) == 0)
            return &limiters[i];
    }
    return NULL;
}

double limiter_wait(const struct limiter *limiter, double deadline)
{
    double now = seconds_now();
    if (now >= deadline && limiter->wait != by_whole_period)
        return now + PERIOD;
    do
        limiter->wait(deadline - now);
    while (limiter->rechecks && (now = seconds_now()) < deadline);
    return (limiter->runs_on ? deadline : seconds_now()) + PERIOD;
}
