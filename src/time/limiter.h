/* Recognises a game's own frame limiter among the waits of its presenting thread, and decides how
 * to get past it.
 *
 * A limiter is a kind of wait that runs out in most frames, and ends within about a frame. Other
 * waits are left alone: long ones (loading), rare ones, and those that end early (input, audio,
 * other threads). One thread owns a struct limiter; all zero is its start. */
#ifndef TICKWARP_TIME_LIMITER_H
#define TICKWARP_TIME_LIMITER_H

#include <stdbool.h>

#include "time/timeline.h"

enum uncap {
    UNCAP_OFF,
    UNCAP_AUTO,
    UNCAP_SKIP,
    UNCAP_WARP,
};

enum wait_kind {
    WAIT_SLEEP,
    WAIT_DESCRIPTOR,
    WAIT_SYNC, /* condition variables, semaphores, locks */
    WAIT_SPIN, /* reading the clock over and over */
    WAIT_KIND_COUNT,
};

enum wait_plan {
    PLAN_WAIT,
    PLAN_SKIP, /* time out at once */
    PLAN_WARP, /* time out at once, and move the clock to the deadline */
};

enum limiter_stage {
    STAGE_SKIPPING,
    STAGE_TRIAL, /* warping, until it is known whether that gains anything */
    STAGE_WARPING,
};

#define LIMITER_HISTORY 8

struct limiter_trace {
    int32_t reach_ns[LIMITER_HISTORY]; /* how far into each recent frame such waits ran */
    int32_t allowance_ns;              /* how far into this frame they count as the limiter */
};

/* Where a skipped wait would have ended. */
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

    /* In this frame. */
    int64_t cut_ns;         /* the game time of the waits that were skipped or warped */
    int64_t longest_cut_ns; /* of one of them */
    int64_t held_ns;        /* real time that the limiter took all the same */
    struct limiter_debt skipped;

    /* Of the last frame that skipped a wait, and from before the game last reset its deadline. */
    struct limiter_debt debts[2];

    struct real_time last_read;
    int reads_in_row;
    bool read_since_wait;

    int streak;        /* frames of evidence for the next stage */
    int doubts;        /* frames in a row in which warping gained nothing */
    int patience;      /* doublings of the evidence that the next trial needs */
    int64_t before_ns; /* what the limiter took from a frame before the trial */
};

/* A frame ended after `work_ns` of real time outside our hook, and the next starts `now`. Returns
 * true when warping has just proved to be what it takes. */
bool limiter_frame(struct limiter *limiter, enum uncap mode, struct moment now, int64_t work_ns);

/* What to do with a timed wait that starts now. */
enum wait_plan limiter_plan(const struct limiter *limiter, enum wait_kind kind,
                            struct game_time now, struct game_time deadline);

/* That wait timed out, `waited_ns` of real time later. Returns how far to move the clock, besides
 * what the plan says. */
int64_t limiter_expired(struct limiter *limiter, enum wait_kind kind, enum wait_plan plan,
                        struct game_time start, struct game_time deadline, int64_t waited_ns);

/* The thread read the clock. Returns how far to move it forward, if that read is part of a spin. */
int64_t limiter_clock_read(struct limiter *limiter, struct moment now);

#endif
