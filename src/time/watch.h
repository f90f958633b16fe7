/* Decides when to stop waiting for another thread, in a way that does not depend on the machine's
 * load. Time in which a thread waits for a processor is not held against it.
 *
 * A thread that can run is charged the processor time that it uses. One that is blocked may be
 * waiting for a helper, such as a driver's worker or the X server, so it is charged what a helper
 * uses. Real time counts only while none of them can run, and as a last resort against a hang. */
#pragma once

#include "base/units.h"

/* Every watch is over after this much real time. */
#define WATCH_REAL_MAX_NS (10 * NS_PER_S)

struct thread_state {
    bool can_run; /* It runs, or waits for a processor or the disk, or has been stopped. */
    int64_t cpu_ns;
};

/* What the system tells about threads. */
struct observer {
    struct thread_state (*look)(int32_t thread);
    /* Returns a thread that can run, and that this one may be waiting for, or 0. */
    int32_t (*find_helper)(int32_t thread);
    /* Whether it is in a sleep that real time will end. */
    bool (*is_napping)(int32_t thread);
};

struct patience {
    int64_t idle_ns;  /* how long the thread may stay blocked */
    int64_t total_ns; /* how much it may be charged in all, since some threads spin */
    bool allows_naps; /* A nap is charged, but does not count as being blocked. */
};

enum watch_verdict {
    WATCH_GOES_ON,
    WATCH_IDLE,
    WATCH_OVERRUN,
};

struct watch {
    int32_t thread;
    int32_t partner; /* Its work counts as the thread's own. It may be 0. */
    int32_t worker;  /* the thread that could run at the latest look, or 0 */
    int64_t worker_cpu_ns;
    struct real_time looked;
    int64_t idle_ns;
    int64_t total_ns;
    int64_t real_ns;
};

static inline struct watch watch_begin(int32_t thread, int32_t partner, struct real_time now)
{
    return (struct watch){.thread = thread, .partner = partner, .looked = now};
}

/* This may be called as often as the caller likes. It looks at the threads only now and then. */
enum watch_verdict watch_check(struct watch *watch, const struct observer *observer,
                               struct patience patience, struct real_time now);
