/* Finds out, in a few frames, whether a limiter that checks the clock can be nudged.
 *
 * A nudge tells the limiter a later time than the rest of the game gets. That is safe only if the
 * game does not take its dt from that read. So the study lets all of the thread's reads run ahead
 * together, which any game can bear, and the caller waits that lead out at the end of each frame.
 *
 * In most frames the lead grows in small steps, which shows when the loop ends. In the others it
 * jumps past the deadline, and then jumps as far again just after the read that ended the loop. The
 * next deadline moves by both jumps, by one or by neither, which tells the loop's anchor. */
#pragma once

#include "time/wait_loop.h"

enum verdict_on_loop {
    LOOP_UNDECIDED,
    LOOP_UNKNOWN, /* The clock does not end it, or it has no steady period. */
    LOOP_GIVES_DT,
    LOOP_CAN_BE_NUDGED,
    LOOP_MAY_GIVE_DT, /* It can be nudged without harm, but the game may then run fast. */
};

/* A witness is a read outside the loop, from which the game could take its dt. Libraries read the
 * clock too, but from further down the stack than a game's main loop, or from their own code. */
enum witness {
    WITNESS_NONE,
    WITNESS_WEAK,
    WITNESS_OWN, /* It is far down the stack, but in the function that the loop reads with. */
    WITNESS_NEAR,
};

/* The reads since the latest step of the lead, or since the latest break in the run of reads. */
struct study_stretch {
    struct site_set turn;      /* the first of them, as long as they fit one turn of the loop */
    struct site_set others;    /* the rest */
    struct site_set functions; /* of all of them */
    enum witness witness;      /* what the others amount to if they prove to be outside the loop */
    bool follows_step;
    bool has_target;
};

struct study_frame {
    int steps;
    struct game_time first_step; /* Both include the lead. */
    struct game_time last_step;
    bool owes_jump;
    enum witness witness;
};

struct study {
    struct clock_read target; /* a read that is known to be in the loop */
    int64_t lead_max_ns;
    int64_t lead_ns;
    struct spin spin;
    int reads_since_wait;
    struct study_stretch stretch;
    struct study_frame frame;

    enum study_phase {
        PHASE_FIND_END,
        PHASE_FIND_PERIOD,
        PHASE_JUMP,
        PHASE_COMPARE,
    } phase;
    int frames;
    struct game_time last_end;
    int64_t waited_ns; /* how long the loop lasts in a frame */
    int agreements;    /* experiments in a row that gave the anchor in `loop` */
    bool is_shaky;     /* Its periods have differed by enough to mislead an experiment. */
    struct wait_loop loop;
    int witnesses[WITNESS_NEAR + 1]; /* how many frames had each as their best */
    bool shares_sites;               /* A read outside the loop came from one of its sites. */
    bool is_fed; /* The caller sets this if another thread reads the clock for each frame. */
};

/* Begins with the next frame. Frames have lately been `frame_ns` long, of which the loop took
 * `waited_ns`. */
void study_begin(struct study *study, const struct clock_read *target, int64_t frame_ns,
                 int64_t waited_ns);

/* If this frame has not come to the loop's known read, the study goes on with this one. */
void study_retarget(struct study *study, const struct clock_read *target);

/* The thread has read the clock. Returns the lead to add to what it gets. */
int64_t study_read(struct study *study, const struct clock_read *read);

/* Whether a wait of this span is one of the loop's, and is to be skipped. */
bool study_owns_wait(const struct study *study, int64_t span_ns);

/* A wait has been skipped. */
void study_skipped(struct study *study, struct real_time now);

/* The thread has presented a frame or woken another thread, so it is outside the loop. */
void study_handover(struct study *study);

/* A frame has ended, and the caller will let the clock catch up with `lead_ns` before the thread
 * reads it again. */
enum verdict_on_loop study_end_frame(struct study *study);
