/* Recognises a game's own frame limiter among the waits of its presenting thread, and decides how
 * to get past it.
 *
 * A limiter shows as a kind of wait that times out in most frames, and that ends within about a
 * frame. Other waits are left alone: long ones (loading), rare ones, and those that end early
 * (input, audio and other threads). One thread owns a struct limiter, which starts as all zero. */
#pragma once

#include "time/spin.h"
#include "time/timeline.h"
#include "time/wait_kind.h"

enum uncap {
    UNCAP_OFF,
    UNCAP_AUTO,
    UNCAP_SKIP,
    UNCAP_WARP,
};

enum wait_plan {
    PLAN_WAIT,
    PLAN_SKIP, /* The wait times out at once. */
    PLAN_WARP, /* The wait times out at once, and the clock moves to its deadline. */
};

enum limiter_stage {
    STAGE_SKIPPING,
    STAGE_TRIAL, /* Waits are warped, to find out whether that gains anything. */
    STAGE_WARPING,
};

#define LIMITER_HISTORY 8

/* What is known about one kind of wait. Times are counted from the start of a frame. */
struct limiter_trace {
    int32_t reach_ns[LIMITER_HISTORY]; /* the latest deadline in each recent frame */
    int32_t allowance_ns;              /* A wait that ends before this counts as the limiter. */
};

/* Some limiters keep a running deadline, and ask again for all the sleep that was skipped. The game
 * is then said to owe sleep, until the deadline of the last skipped wait. */
struct limiter_debt {
    struct game_time until;
    enum wait_kind kind;
};

struct limiter {
    enum uncap mode;
    enum limiter_stage stage;
    unsigned frame;
    struct moment frame_start;
    struct limiter_trace traces[WAIT_KIND_COUNT];

    /* These are about the current frame. A wait is cut if it is skipped or warped. */
    int64_t cut_ns; /* the game time of all cut waits */
    int64_t longest_cut_ns;
    int64_t lost_ns; /* the real time that the limiter took although its waits were cut */
    struct limiter_debt skipped;
    struct spin spin;
    bool read_since_wait;

    struct limiter_debt debt;     /* from the last frame that skipped a wait */
    struct limiter_debt old_debt; /* from before the game last reset its deadline */

    int evidence; /* frames that speak for the next stage */
    int failures; /* frames in a row in which warping gained nothing */
    int backoff;  /* how often the evidence that the next trial needs is doubled */
    int64_t lost_before_trial_ns;
};

/* A frame has ended, in which the game worked for `work_ns` of real time, and the next one starts
 * `now`. Returns true when a trial has just shown that this limiter needs warping. */
bool limiter_frame(struct limiter *limiter, enum uncap mode, struct moment now, int64_t work_ns);

/* Decides what to do with a timed wait that starts now. */
enum wait_plan limiter_plan(const struct limiter *limiter, enum wait_kind kind,
                            struct game_time now, struct game_time deadline);

/* That wait has timed out after `waited_ns` of real time. Returns how far to move the clock
 * forward, in addition to what the plan says. */
int64_t limiter_expired(struct limiter *limiter, enum wait_kind kind, enum wait_plan plan,
                        struct game_time start, struct game_time deadline, int64_t waited_ns);

/* The thread has read the clock. Returns how far to move it forward, which is 0 unless it spins. */
int64_t limiter_clock_read(struct limiter *limiter, struct moment now);
