/* The port's main loops, one for each limiter. Each is written out whole, as in a game, so that it
 * reads the clock from places of its own.
 *
 * ticks=ns|ms32         signed nanoseconds, or unsigned milliseconds that wrap after 1.5 s
 * reads=inline|wrapper  whether every read goes through one function
 * wait=rest|ms|spin     how own-last, kept* and accumulator pass the time between two reads */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "port.h"
#include "raw.h"

#define INLINE static inline __attribute__((always_inline))
#define MS_NS INT64_C(1000000)
#define SPIN_NS (2 * MS_NS)
/* A running deadline starts again when it is this many frames behind. */
#define BEHIND_FRAMES 4

typedef int64_t ticks;

static bool ms32;
static bool wrapped;
static enum {
    WAIT_REST,
    WAIT_MS,
    WAIT_SPIN
} wait_kind;
static int64_t tick_ns;
static int64_t wrap_ns;
static ticks period;

INLINE ticks read_ticks(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return ms32 ? (uint32_t)((ns_of(time) - wrap_ns + (MS_NS << 32)) / MS_NS) : ns_of(time);
}

__attribute__((noinline)) static ticks get_ticks(void)
{
    return read_ticks();
}

INLINE ticks now(void)
{
    return wrapped ? get_ticks() : read_ticks();
}

/* With unsigned ticks, a step backwards comes out as 49 days. */
static ticks since(ticks earlier, ticks later)
{
    return ms32 ? (uint32_t)(later - earlier) : later - earlier;
}

/* This is signed with either kind of ticks, as in SDL_TICKS_PASSED. */
static ticks until(ticks deadline, ticks time)
{
    return ms32 ? (int32_t)(uint32_t)(deadline - time) : deadline - time;
}

static ticks next_deadline(ticks deadline, ticks time)
{
    return (until(deadline, time) < -BEHIND_FRAMES * period ? time : deadline) + period;
}

static void sleep_ns(int64_t ns)
{
    struct timespec span = timespec_of(ns);
    if (ns > 0)
        nanosleep(&span, NULL);
}

static void pass_time(ticks rest)
{
    if (wait_kind != WAIT_SPIN)
        sleep_ns(wait_kind == WAIT_MS ? MS_NS : rest * tick_ns);
}

/* Simulates a frame that starts at `time`, and returns that. */
static ticks simulate(ticks last, ticks time)
{
    frame_simulate(since(last, time) * tick_ns);
    return time;
}

static void loop_none(void)
{
    for (ticks start = now(); still_playing(); frame_finish())
        start = simulate(start, now());
}

static void loop_sleep(void)
{
    for (ticks start = now() - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        sleep_ns((period - since(start, now())) * tick_ns);
    }
}

static void loop_hybrid(void)
{
    for (ticks start = now() - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        sleep_ns((period - since(start, now())) * tick_ns - SPIN_NS);
        while (since(start, now()) < period)
            continue;
    }
}

static void loop_spin(void)
{
    for (ticks start = now() - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        while (since(start, now()) < period)
            continue;
    }
}

static void loop_ms(void)
{
    for (ticks start = now() - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        while (since(start, now()) < period)
            sleep_ns(MS_NS);
    }
}

/* As SDL_CondWaitTimeout does, this reads the wall clock to make its deadline. */
static void wait_on_condition(int64_t ns)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
    struct timespec deadline = timespec_of(seen_ns(CLOCK_REALTIME) + ns);
    pthread_mutex_lock(&mutex);
    pthread_cond_timedwait(&never, &mutex, &deadline);
    pthread_mutex_unlock(&mutex);
}

static void loop_cond(void)
{
    for (ticks start = now() - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        for (ticks spent; (spent = since(start, now())) < period;)
            wait_on_condition((period - spent) * tick_ns);
    }
}

static void loop_deadline_sleep(void)
{
    ticks deadline = now();
    for (ticks start = deadline - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        deadline = next_deadline(deadline, start);
        sleep_ns(until(deadline, now()) * tick_ns);
    }
}

static void loop_deadline_recheck(void)
{
    ticks deadline = now();
    for (ticks start = deadline - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        deadline = next_deadline(deadline, start);
        for (ticks rest; (rest = until(deadline, now())) > 0;)
            sleep_ns(rest * tick_ns);
    }
}

static void loop_deadline_hybrid(void)
{
    ticks deadline = now();
    for (ticks start = deadline - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        deadline = next_deadline(deadline, start);
        sleep_ns(until(deadline, now()) * tick_ns - SPIN_NS);
        while (until(deadline, now()) > 0)
            continue;
    }
}

/* The deadline is kept twice, since the sleep needs it in the clock's own terms. */
static void loop_deadline_absolute(void)
{
    int64_t deadline_ns = seen_ns(CLOCK_MONOTONIC);
    ticks deadline = now();
    for (ticks start = deadline - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        ticks next = next_deadline(deadline, start);
        deadline_ns += since(deadline, next) * tick_ns;
        deadline = next;
        struct timespec time = timespec_of(deadline_ns);
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
    }
}

/* The limiter counts from the read that ended its last wait, but dt is read afresh. */
static void loop_own_last(void)
{
    ticks last = now();
    for (ticks start = last - period; still_playing(); frame_finish()) {
        start = simulate(start, now());
        ticks time;
        while (since(last, time = now()) < period)
            pass_time(period - since(last, time));
        last = time;
    }
}

/* In the rest, the read that ends the wait is the one that gives dt. */
static void loop_kept(void)
{
    for (ticks time = now(), last = time - period; still_playing(); frame_finish()) {
        last = simulate(last, time);
        while (since(last, time = now()) < period)
            pass_time(period - since(last, time));
    }
}

static void loop_kept_two(void)
{
    for (ticks time = now(), last = time - period; still_playing(); frame_finish()) {
        last = simulate(last, time);
        time = now();
        /* This stops the compiler from making one read of the two. */
        __asm__ volatile("" : "+g"(time));
        while (since(last, time) < period) {
            pass_time(period - since(last, time));
            time = now();
        }
    }
}

static void loop_kept_deadline(void)
{
    ticks deadline = now();
    for (ticks time = deadline, last = time - period; still_playing(); frame_finish()) {
        last = simulate(last, time);
        deadline = next_deadline(deadline, time);
        for (ticks rest; (rest = until(deadline, time = now())) > 0;)
            pass_time(rest);
    }
}

/* A frame's dt is the sum of the whole steps that it takes. */
static void loop_accumulator(void)
{
    for (ticks last = now(), owed = period; still_playing(); frame_finish()) {
        frame_simulate(owed / period * period * tick_ns);
        for (owed %= period;; pass_time(period - owed)) {
            ticks time = now();
            owed += since(last, time);
            last = time;
            if (owed >= period)
                break;
        }
    }
}

/* One read a turn feeds the game's clock, and only some turns are frames. Every turn that was quick
 * ends with a short sleep, whether or not it drew. */
static void loop_filter(void)
{
    for (ticks last = now(), passed = period; still_playing();) {
        ticks time = now();
        ticks turn = since(last, time);
        last = time;
        passed += turn;
        if (passed >= period) {
            frame_simulate(passed * tick_ns);
            frame_finish();
            passed = 0;
        }
        if (turn * tick_ns < 20 * MS_NS)
            sleep_ns(MS_NS);
    }
}

main_loop *loop_find(const char *argument, const char *fallback)
{
    static const struct {
        const char *name;
        main_loop *run;
    } loops[] = {
        {"none", loop_none},
        {"sleep", loop_sleep},
        {"hybrid", loop_hybrid},
        {"spin", loop_spin},
        {"ms", loop_ms},
        {"cond", loop_cond},
        {"deadline-sleep", loop_deadline_sleep},
        {"deadline-recheck", loop_deadline_recheck},
        {"deadline-hybrid", loop_deadline_hybrid},
        {"deadline-absolute", loop_deadline_absolute},
        {"own-last", loop_own_last},
        {"kept", loop_kept},
        {"kept-two", loop_kept_two},
        {"kept-deadline", loop_kept_deadline},
        {"accumulator", loop_accumulator},
        {"filter", loop_filter},
    };
    const char *name = text(argument, fallback);
    for (size_t i = 0; i < sizeof(loops) / sizeof(loops[0]); i++) {
        if (strcmp(loops[i].name, name) == 0)
            return loops[i].run;
    }
    fprintf(stderr, "%s cannot be %s\n", argument, name);
    exit(2);
}

void loops_set_up(void)
{
    ms32 = CHOICE("ticks", "ns", "ms32");
    wrapped = CHOICE("reads", "inline", "wrapper");
    wait_kind = CHOICE("wait", "rest", "ms", "spin");
    tick_ns = ms32 ? MS_NS : 1;
    wrap_ns = raw_ns() + 1500 * MS_NS;
    period = number("period_us", 33333) * INT64_C(1000) / tick_ns;
    period = period > 0 ? period : 1;
}
