/* Recognises a game's own frame limiter among the waits of its simulation thread, and decides how
 * to get past it.
 *
 * A limiter shows as a kind of wait that times out in most frames, and that ends within about a
 * frame. Other waits are left alone: long ones (loading), rare ones, and those that end early
 * (input, audio and other threads). Its waits are skipped first. If it then loses the time in a
 * loop, that loop is studied, and nudged if that is safe. The last resort is to warp the clock.
 *
 * One thread owns a struct limiter, which starts as all zero. */
#pragma once

#include "time/debt.h"
#include "time/nudger.h"
#include "time/study.h"

enum uncap {
    UNCAP_OFF,
    UNCAP_AUTO,
    UNCAP_SKIP,
    UNCAP_NUDGE,
    UNCAP_WARP,
};

enum wait_plan {
    PLAN_WAIT,
    PLAN_SKIP, /* The wait times out at once. */
    PLAN_WARP, /* The wait times out at once, and the clock moves to its deadline. */
};

enum limiter_stage {
    STAGE_SKIPPING,
    STAGE_STUDY,
    STAGE_NUDGING,
    STAGE_TRIAL, /* Waits are warped, to find out whether that gains anything. */
    STAGE_WARPING,
};

#define LIMITER_HISTORY 8

/* What is known about one kind of wait. Times are counted from the start of a frame. */
struct limiter_trace {
    int32_t reach_ns[LIMITER_HISTORY]; /* the latest deadline in each recent frame */
    int32_t allowance_ns;              /* A wait that ends before this counts as the limiter. */
};

/* What has happened in one frame. A wait is cut if it is skipped or warped. */
struct limiter_tally {
    int64_t cut_ns; /* the game time of all cut waits */
    int64_t longest_cut_ns;
    int64_t lost_ns; /* the real time that the limiter took although its waits were cut */
    bool was_nudged;
    bool was_warped;
    bool warped_in_loop; /* That was in the loop that was studied. */
};

struct limiter {
    enum uncap mode;
    enum limiter_stage stage;
    unsigned frame;
    struct moment frame_start;
    struct limiter_trace traces[WAIT_KIND_COUNT];
    struct limiter_tally tally;
    struct spin spin;
    struct clock_read last_read;
    bool read_since_wait;

    /* This is the read after which most time has been lost, and by how much it leads the others. */
    struct clock_read suspect;
    int64_t suspicion_ns;

    int evidence;           /* frames that speak for the next stage */
    int failures;           /* recent frames in which this stage gained nothing */
    int64_t shortfall_ns;   /* what is left to make up for them */
    int backoff;            /* how often the evidence that the next study needs is doubled */
    int restudies;          /* the same for the frames that are warped before another study */
    int64_t lost_before_ns; /* in a frame that only skipped */
    int64_t frame_before_ns;

    struct debt debt;
    struct study study;
    enum verdict_on_loop verdict; /* of the latest study */
    struct nudger nudger;
};

/* What a frame has shown. */
struct limiter_report {
    enum uncap method;   /* the one that got past the limiter, or UNCAP_OFF */
    bool is_settled;     /* That method is no longer on trial. */
    int64_t lost_ns;     /* as in struct limiter_tally */
    int64_t catch_up_ns; /* The caller must let this much game time pass, before the next read. */
};

/* A frame has ended, in which the game worked for `work_ns` of real time, and the next one starts
 * `now`. */
struct limiter_report limiter_frame(struct limiter *limiter, enum uncap mode, struct moment now,
                                    int64_t work_ns);

/* The thread has no frames for now, so its waits are to keep their length. Returns the game
 * time that the caller must let pass first. */
int64_t limiter_suspend(struct limiter *limiter, struct moment now);

/* Decides what to do with a timed wait that starts now. It may bring the deadline forward. */
enum wait_plan limiter_plan(struct limiter *limiter, enum wait_kind kind, struct game_time now,
                            struct game_time *deadline);

/* That wait has timed out. */
void limiter_expired(struct limiter *limiter, enum wait_kind kind, enum wait_plan plan,
                     struct moment start, struct game_time deadline, struct real_time now);

struct limiter_answer {
    struct nudge nudge;
    int64_t warp_ns; /* how far to move the whole clock forward */
};

/* The thread has read the clock. */
struct limiter_answer limiter_clock_read(struct limiter *limiter, const struct clock_read *read);

/* The thread has presented a frame, or woken another thread. */
void limiter_handover(struct limiter *limiter);
