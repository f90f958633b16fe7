/* Gets past a limiter that checks the clock during a probe, with the study and the nudger that
 * `uncap` uses.
 *
 * Those two find a loop by how quickly its reads follow each other, which depends on the machine's
 * load. The probe's clock shows the loop exactly, because it moves only there. So they are given a
 * real time in which that loop has no gaps, and each run gets the same leads.
 *
 * A thread owns its struct probe_lift, which starts as all zero. The nudger is the one of the
 * thread's limiter, so that a lead which the game remembers passes between `uncap` and a probe. */
#pragma once

#include "time/limiter.h"

enum lift_plan {
    LIFT_NONE,
    LIFT_STUDY,
    LIFT_NUDGE, /* It does nothing unless the latest study allows it. */
    LIFT_REPAY, /* The same, in a long frame that is to bring the clock up to the limiter's. */
};

struct probe_lift {
    enum lift_plan plan; /* for this frame */
    bool is_studying;
    bool is_spoilt; /* The study is to start again after this frame. */
    struct study study;
    enum verdict_on_loop verdict;

    struct clock_read last_read;
    struct site_set recent; /* the reads since the latest wait or move of the clock */
    bool has_waited;        /* since the latest read */
    struct site_set turn;   /* the reads that led to the latest move */
    struct clock_read target;
    int strays; /* reads in a row that were not in `turn` */
    struct real_time told_real;
};

/* The thread has read the clock. The caller is to move the clock on by the answer's `nap_ns`. */
struct nudge probe_lift_read(struct probe_lift *lift, struct nudger *nudger,
                             const struct clock_read *read);

/* The thread begins a wait. Returns whether that is one of the loop's, and is to be skipped. */
bool probe_lift_skips(struct probe_lift *lift, const struct nudger *nudger, int64_t span_ns);

/* The thread has presented a frame, or woken another thread. */
void probe_lift_handover(struct probe_lift *lift);

/* The thread's frames end at another place in its code from now on. */
void probe_lift_change_beat(struct probe_lift *lift);

/* A frame has ended, in which the game's waits moved the clock by `waited_ns`. Returns how much
 * further the caller must move it before the next read. */
int64_t probe_lift_end_frame(struct probe_lift *lift, int64_t waited_ns);

/* The clock has been stepped, so that the frame has lasted `frame_ns` and ends `now`. Returns the
 * time that the clock has to reach before the limiter is no longer ahead of it. */
struct game_time probe_lift_stepped(const struct probe_lift *lift, struct nudger *nudger,
                                    int64_t frame_ns, struct game_time now);

/* The next frame begins `now`. */
void probe_lift_begin_frame(struct probe_lift *lift, struct limiter *limiter, enum lift_plan plan,
                            struct game_time now);

static inline bool loop_can_be_nudged(enum verdict_on_loop verdict)
{
    return verdict == LOOP_CAN_BE_NUDGED || verdict == LOOP_MAY_GIVE_DT;
}
