/* The clock that frames drive, for `dt`, `max-dt` and a pause, and the rules that keep it from
 * hanging a game.
 *
 * Each frame raises the timeline's ceiling. Code that cannot go on until time passes gets the
 * ceiling raised too. That happens at once for the driver, which is the thread that ended
 * the latest frame. For any other thread it happens only when frames have stopped coming.
 *
 * Each thread owns a struct stepper, which starts as all zero. */
#pragma once

#include "time/spin.h"
#include "time/timeline.h"

/* A wait that ended before game time had reached its deadline. */
struct shortfall {
    struct game_time deadline;
    int64_t span_ns;
};

struct stepper {
    uint32_t
        frame; /* the timeline's count when this thread last ended a frame, or 0 if it never has */
    int64_t max_dt_ns;
    struct game_time dt_read; /* The caller sets this before each frame's end, if it knows it. */
    struct game_time start;   /* of this frame */
    /* A limiter may use up this much of the next step at once. The caller
     * sets it after each frame, if its frames end only after the game's limiter. */
    int64_t advance_ns;
    struct game_time first_read; /* in this frame, or 0 before it */
    struct game_time usual_read; /* the same, at the place that usually gives the game its dt */
    struct game_time previous_usual_read;
    int doubt_frames; /* for which that place is not taken to be read in every frame */
    struct game_time last_read;
    int same_reads; /* reads in a row that gave the same time */
    struct spin spin;
    int64_t spun_ns;      /* in this frame, or enough to prove a spin if an earlier one did */
    int64_t spin_step_ns; /* by which a spin last moved the clock in this frame */
    bool read_since_wait;
    bool rechecked; /* A loop of waits has forced the clock on in this frame. */
    bool rechecked_before;
    int shortfalls;            /* in this frame */
    struct shortfall longest;  /* in this frame */
    struct shortfall previous; /* the longest in the frame before */
    int growths;               /* frames in a row in which the longest shortfall grew */
};

static inline bool stepper_drives(const struct stepper *stepper, const struct timeline *timeline)
{
    return stepper->frame && stepper->frame == timeline->steps.frames;
}

/* Returns how far a frame moves the clock under `dt`. `max_dt_ns` may be 0, for none. */
static inline int64_t stepper_step_ns(int64_t dt_ns, int64_t max_dt_ns)
{
    return max_dt_ns ? min64(dt_ns, max_dt_ns) : dt_ns;
}

/* The thread has ended a frame. Either `dt_ns` or `max_dt_ns` may be 0, for none. Returns
 * false, and does nothing, if another writer holds the timeline's lock. */
bool stepper_frame(struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                   int64_t max_dt_ns, real_clock clock);

/* Stops the clock for a pause. The next step counts from `dt_read`, or from now if that is 0. It
 * returns false in the same case. */
bool stepper_stop(struct timeline *timeline, struct game_time dt_read, real_clock clock);

/* Lets the clock run on by itself from where it is. It returns false in the same case. */
bool stepper_release(struct stepper *stepper, struct timeline *timeline, real_clock clock);

/* Moves the clock on to `time` at once, if it is not there yet. */
void stepper_pass(struct timeline *timeline, struct game_time time, real_clock clock);

/* The thread has read the clock. */
void stepper_clock_read(struct stepper *stepper, struct timeline *timeline, struct moment now,
                        real_clock clock);

/* That read was at the place that usually gives the game its dt. */
void stepper_note_usual_read(struct stepper *stepper, struct timeline *timeline, real_clock clock);

/* A timer, or a thread that is not the driver, is still waiting for `deadline`. Without the
 * ceiling it would be done at `due`. */
void stepper_still_waiting(struct timeline *timeline, struct moment now, struct game_time deadline,
                           struct real_time due, real_clock clock);

/* The driver cannot wait for a clock that only its own frames advance, so its waits also end by
 * real time. Returns when this one does. */
struct real_time stepper_wait_end(const struct stepper *stepper, struct moment now,
                                  struct game_time deadline);

/* That wait has ended before game time reached its deadline. */
void stepper_wait_fell_short(struct stepper *stepper, struct timeline *timeline,
                             struct shortfall wait, real_clock clock);
