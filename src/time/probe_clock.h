/* The probe's virtual clock. It stands still while the game works, and moves only by a frame's step
 * or over a wait. So the same game sees the same times on any machine and under any load.
 *
 * One thread drives the clock, and its waits take no real time. That is the simulation thread,
 * which may also be the presenter. Any other thread that waits is a sleeper (time/sleepers.h). A
 * presenter that does not drive is no sleeper, since the driver waits for it (time/lockstep.h).
 * time/watch.h decides when one thread gives up on another.
 *
 * A struct probe_clock may be shared between processes. It is off when it is all zero. */
#pragma once

#include "time/call_site.h"
#include "time/sleepers.h"
#include "time/spin.h"
#include "time/timeline.h"
#include "time/wait_kind.h"
#include "time/watch.h"

/* A game's clock starts early, so that a deadline which escapes to the kernel lies in the past and
 * cannot hang. */
#define PROBE_CLOCK_START_NS (100 * NS_PER_S)
/* Each read of a spin moves the clock by this much. */
#define PROBE_SPIN_STEP_NS (25 * NS_PER_US)

/* A frame's `wait_kinds` has the bit 1 << kind for each kind of wait that held it back. It has the
 * first bit here if the driver was blocked until a timer or another thread's wait ended, and the
 * next if the game waited for its sound, in real time. */
enum {
    WAITED_ELSEWHERE = 1 << WAIT_KIND_COUNT,
    WAITED_FOR_SOUND = WAITED_ELSEWHERE << 1,
};

struct probe_clock {
    _Atomic uint32_t on;
    _Atomic uint32_t skips;      /* The driver's waits end without moving the clock. */
    _Atomic int32_t driver;      /* 0 before the first frame */
    _Atomic uint32_t wait_kinds; /* in this frame */
    _Atomic uint32_t blocked;    /* frames in a row with WAITED_ELSEWHERE */
    _Atomic int32_t presenter;
    _Atomic int64_t frame_ns;        /* the game time at which this frame began */
    _Atomic int64_t owed_ns;         /* the latest deadline that was skipped */
    _Atomic int64_t moving_until_ns; /* the real time until which the driver was moving the clock */
    struct sleepers sleepers;
};

/* Each thread has one of these, which starts as all zero. */
struct probe_clock_thread {
    struct spin spin;
    struct real_time last_read;
    struct real_time spin_real; /* the real time that `spin` is told, which leaves out stalls */
    int64_t spin_game_ns;       /* the game time that the reads in `spin` gave */
    int spin_steps;             /* how often a spin has moved the clock in this frame */
    struct call_site spin_site; /* where that spin reads the clock */
    unsigned spin_frames;       /* frames in a row that spun */
    bool read_since_wait;
    int waits;         /* in this frame */
    int64_t waited_ns; /* the game time of those that moved the clock */
    /* For each kind of wait: whether one has begun and not timed out, and how many in a row did. */
    bool is_waiting[WAIT_KIND_COUNT];
    int timeouts[WAIT_KIND_COUNT];
    struct watch on_driver;
    int64_t watched_since_ns; /* the clock's `moving_until_ns` when that watch began */
};

/* One thread's view of the clock, with what the rules need from the system. */
struct probe_clock_user {
    struct probe_clock *clock;
    struct timeline *timeline;
    struct probe_clock_thread *thread;
    int32_t id;
    int32_t first; /* The first thread of its process, which drives until some thread presents. */
    real_clock now;
    void (*nap)(void);
    const struct observer *observer;
    void (*before_moving)(void); /* It comes before a wait or a spin of the driver's does so. */
};

struct probe_clock_frame {
    struct game_time start; /* after the previous frame's step */
    struct game_time drawn; /* at this one's present */
    unsigned wait_kinds;
};

/* These take over a timeline, and hand it back to real time. Game time does not jump, except
 * forward over sleep that is still owed. Both need the timeline's lock. */
void probe_clock_start(struct probe_clock *clock, struct timeline *timeline, real_clock now);
void probe_clock_stop(struct probe_clock *clock, struct timeline *timeline, real_clock now);

/* Takes over a timeline that nobody has read yet, at a time of the caller's choice. */
void probe_clock_start_at(struct probe_clock *clock, struct timeline *timeline,
                          struct game_time time);

/* The thread is about to present, and leaves the clock to `driver`, which may be itself. */
void probe_clock_present(const struct probe_clock_user *user, int32_t driver);

/* It has done so, for another driver. */
void probe_clock_presented(const struct probe_clock_user *user);

/* The driver's frame has ended, all but its step. */
struct probe_clock_frame probe_clock_end_frame(const struct probe_clock_user *user);

/* That frame is to last at least `step_ns`. Returns when the next starts. */
struct game_time probe_clock_step(const struct probe_clock_user *user, int64_t step_ns);

/* The thread is in a loop that nothing but time ends, and is to get this much of it. */
void probe_clock_pass(const struct probe_clock_user *user, int64_t span_ns);

/* The caller has ended one of the thread's waits at once. */
void probe_clock_note_skip(const struct probe_clock_user *user, enum wait_kind kind,
                           struct game_time deadline);

/* The thread has started another, which is to get to its first wait before the clock moves. */
void probe_clock_note_spawn(const struct probe_clock_user *user);

/* The thread has read the clock. */
void probe_clock_read(const struct probe_clock_user *user, struct moment now,
                      struct call_site site);

/* A timed wait begins. Returns the real time until which it gets the chance to end early. */
struct real_time probe_clock_wait_begin(const struct probe_clock_user *user, enum wait_kind kind,
                                        struct moment now, struct game_time deadline);

/* Returns how long the next try at that wait may take, in real time. */
int64_t probe_clock_wait_span(const struct probe_clock_user *user, struct moment now,
                              struct game_time deadline, struct real_time due);

/* A try has timed out. Returns whether the whole wait has. */
bool probe_clock_wait_expire(const struct probe_clock_user *user, enum wait_kind kind,
                             struct game_time deadline, struct real_time due);
