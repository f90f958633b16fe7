#include "demo/limiter.h"

#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/select.h>
#include <time.h>

#include "demo/world.h"

#define PERIOD (1.0 / TICK_RATE)
/* A port does not trust a sleep with the last stretch, and spins through it. */
#define SPIN_S 0.002

/* What the next deadline is counted from. */
enum origin {
    FROM_WAKING,
    FROM_DEADLINE, /* the last one, unless a slow frame resets it */
    FROM_FRAME,    /* the read that gave the frame its dt */
};

struct limiter {
    const char *name;
    void (*wait)(double seconds);
    enum origin origin;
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
        {"deadline", by_sleep, FROM_DEADLINE, false},
        {"sleep", by_sleep, FROM_WAKING, false},
        {"fixed", by_whole_period, FROM_WAKING, false},
        {"recheck", by_short_sleep, FROM_DEADLINE, true},
        {"spin", by_nothing, FROM_DEADLINE, true},
        {"select", by_select, FROM_WAKING, false},
        {"condition", by_condition, FROM_WAKING, false},
        {"none", by_nothing, FROM_WAKING, false},
        {"sleep-and-spin", NULL, FROM_FRAME, true},
    };
    for (size_t i = 0; i < sizeof(limiters) / sizeof(*limiters); i++) {
        if (strcmp(name, limiters[i].name) == 0)
            return &limiters[i];
    }
    return NULL;
}

static void sleep_and_spin(double deadline)
{
    double left = deadline - seconds_now();
    if (left > SPIN_S)
        by_sleep(left - SPIN_S);
    while (seconds_now() < deadline) {
    }
}

double limiter_wait(const struct limiter *limiter, double frame_start, double deadline)
{
    if (limiter->origin == FROM_FRAME) {
        sleep_and_spin(frame_start + PERIOD);
        return deadline;
    }
    double now = seconds_now();
    if (now >= deadline && limiter->wait != by_whole_period)
        return now + PERIOD;
    do
        limiter->wait(deadline - now);
    while (limiter->rechecks && (now = seconds_now()) < deadline);
    return (limiter->origin == FROM_DEADLINE ? deadline : seconds_now()) + PERIOD;
}
