/* The threads that wait for the probe's virtual clock, and their waking in order. When the clock
 * passes a sleeper's deadline, it stops there until that thread has woken and is waiting again.
 *
 * A struct sleepers may be shared between processes, and starts as all zero. */
#pragma once

#include "time/timeline.h"
#include "time/watch.h"

#define SLEEPERS_MAX 32
/* A sleeper looks at the clock this often in real time, when its deadline is near or far. */
#define SLEEPER_LOOK_NEAR_NS (100 * NS_PER_US)
#define SLEEPER_LOOK_FAR_NS (2 * NS_PER_MS)
#define SLEEPER_NEAR_NS (50 * NS_PER_MS)

struct sleeper {
    _Atomic int32_t thread;
    _Atomic uint8_t idles;       /* how often it was woken and then blocked, of late */
    _Atomic uint8_t overruns;    /* how often it was woken and then ran on */
    _Atomic uint16_t returns;    /* how often in a row it was woken and waited again */
    _Atomic int64_t deadline_ns; /* 0 if it has none, and negative while it is awake */
    _Atomic int64_t seen_ns;     /* the real time at which it last looked at the clock */
};

struct sleepers {
    _Atomic int32_t spawner; /* a thread that has started another since the clock last moved */
    uint32_t unused;
    struct sleeper list[SLEEPERS_MAX];
};

/* The thread that moves the clock, with what it needs from the system. */
struct waker {
    struct timeline *timeline;
    int32_t id;
    real_clock now;
    void (*nap)(void);
    const struct observer *observer;
    _Atomic int64_t *moving_until_ns; /* It is kept at the real time while the waker waits. */
};

/* A sleeper has looked at the clock, and waits on or does not. One that finds the list full is not
 * waited for. */
void sleepers_note_asleep(struct sleepers *sleepers, int32_t thread, struct real_time now,
                          struct game_time deadline);
void sleepers_note_awake(struct sleepers *sleepers, int32_t thread, struct real_time now);

/* Nobody is to wait for this thread to sleep again. */
void sleepers_leave(struct sleepers *sleepers, int32_t thread);

/* Whether this thread waits for the clock, and runs only to look at it. */
bool sleepers_is_asleep(struct sleepers *sleepers, int32_t thread);

/* Moves the clock to each deadline up to `to_ns` in turn. */
void sleepers_wake_until(struct sleepers *sleepers, const struct waker *waker, int64_t to_ns);
