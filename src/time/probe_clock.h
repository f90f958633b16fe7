/* The probe's virtual clock. It stands still while the game works, and moves only by a frame's step
 * or over a wait, so the same game sees the same times on any machine and under any load.
 *
 * The thread that presents is the driver: it moves the clock, and its waits take no real time.
 * Every other thread's wait is a sleeper, which the driver wakes, and waits for, on its way past.
 * A struct probe_clock may be shared between processes; all zero is off. */
#ifndef TICKWARP_TIME_PROBE_CLOCK_H
#define TICKWARP_TIME_PROBE_CLOCK_H

#include "time/limiter.h"

#define PROBE_CLOCK_SLEEPERS 32

/* What held a frame back, as bits. The low ones are 1 << enum wait_kind. */
enum {
    HOLD_ELSEWHERE = 1 << WAIT_KIND_COUNT, /* blocked on a timer or another thread's wait */
};

struct probe_clock_sleeper {
    _Atomic int32_t thread;
    _Atomic int32_t misses;      /* times in a row that it was woken and did not wait again */
    _Atomic int64_t deadline_ns; /* 0 if it has none, negative while it is awake */
    _Atomic int64_t seen_ns;
};

struct probe_clock {
    _Atomic uint32_t on;
    _Atomic uint32_t skips;   /* the driver's waits are to end with the clock where it was */
    _Atomic int32_t driver;   /* 0 before the first frame */
    _Atomic uint32_t holds;   /* in this frame */
    _Atomic uint32_t blocked; /* frames in a row with HOLD_ELSEWHERE */
    uint32_t unused;
    _Atomic int64_t frame_ns; /* the game time after the last present */
    _Atomic int64_t owed_ns;  /* the latest deadline that was skipped */
    _Atomic int64_t heard_ns; /* the real time until which the driver was moving the clock */
    _Atomic int64_t busy_ns;  /* and at which it was last found at work */
    struct probe_clock_sleeper sleepers[PROBE_CLOCK_SLEEPERS];
};

/* One for each thread; all zero is its start. */
struct probe_clock_thread {
    int64_t still_ns; /* the game time at which `reads` began */
    struct real_time still_since;
    struct real_time last_read;
    int64_t run_ns; /* real time in reads that came back to back */
    int reads;
    int spin_steps; /* in this frame */
    uintptr_t spin_site;
    bool read_since_wait;
    int waits;                     /* in this frame */
    int64_t waited_ns;             /* the game time of those that moved the clock */
    unsigned spun;                 /* frames in a row that spun */
    int expiries[WAIT_KIND_COUNT]; /* waits in a row that ran out; odd while one is under way */
};

/* A thread's view of the clock, and what the rules need from the system. */
struct probe_clock_user {
    struct probe_clock *clock;
    struct timeline *timeline;
    struct probe_clock_thread *thread;
    int32_t id;
    bool is_main; /* a process's first thread, which drives until some thread presents */
    real_clock now;
    void (*nap)(void);
    bool (*is_at_work)(int32_t thread);
};

struct probe_clock_frame {
    struct game_time start; /* after the previous present */
    struct game_time drawn; /* at this one */
    unsigned holds;
};

/* Takes over a timeline, or hands it back to real time. Game time does not jump, except forward
 * over sleep that is still owed. Both need the timeline's turn. */
void probe_clock_start(struct probe_clock *clock, struct timeline *timeline, real_clock now);
void probe_clock_stop(struct probe_clock *clock, struct timeline *timeline, real_clock now);

/* Starts on a timeline that nobody has read yet, at a time of the caller's choice. */
void probe_clock_start_at(struct probe_clock *clock, struct timeline *timeline,
                          struct game_time time);

/* The thread is about to present, and so becomes the driver. */
struct probe_clock_frame probe_clock_present(const struct probe_clock_user *user);

/* It has presented. The frame lasts at least `step_ns`. Returns the time of the next. */
struct game_time probe_clock_step(const struct probe_clock_user *user, int64_t step_ns);

/* The thread read the clock. Reads from one place in its code have the same `site`. */
void probe_clock_read(const struct probe_clock_user *user, struct moment now, uintptr_t site);

/* A timed wait begins. Returns the real time until which it is to be given the chance to end
 * early. */
struct real_time probe_clock_wait_begin(const struct probe_clock_user *user, enum wait_kind kind,
                                        struct moment now, struct game_time deadline);

/* How long the next try at that wait may take, in real time. */
int64_t probe_clock_wait_span(const struct probe_clock_user *user, struct moment now,
                              struct game_time deadline, struct real_time due);

/* A try timed out. Returns whether the wait has. */
bool probe_clock_wait_expire(const struct probe_clock_user *user, enum wait_kind kind,
                             struct game_time deadline, struct real_time due);

#endif
