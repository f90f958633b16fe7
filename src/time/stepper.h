/* A clock that frames drive (`dt` and `max-dt`), and the rules that keep it from hanging a game.
 *
 * Each frame raises the timeline's ceiling. Code that cannot go on until time passes gets it raised
 * too: at once if it is the thread that presents, and otherwise when frames have stopped. Each
 * thread owns a struct stepper; all zero is its start. */
#ifndef TICKWARP_TIME_STEPPER_H
#define TICKWARP_TIME_STEPPER_H

#include "time/timeline.h"

/* A wait that ended with game time short of its deadline. */
struct shortfall {
    struct game_time deadline;
    int64_t span_ns;
};

struct stepper {
    uint32_t frame; /* the timeline's count after this thread last presented; 0 if it never has */
    int64_t max_dt_ns;

    struct game_time first_read; /* of this frame; 0 before it */
    struct moment last_read;
    struct real_time spin_start;
    int held_reads; /* of the same time, in a row */
    int spin_reads; /* close together, since the clock was found held */
    bool read_since_wait;

    int shortfalls;            /* in this frame */
    struct shortfall longest;  /* of those */
    struct shortfall previous; /* the last frame's longest */
    int growths;               /* frames in a row in which that grew */
};

/* Whether this thread presented the latest frame. */
static inline bool stepper_drives(const struct stepper *stepper, const struct timeline *timeline)
{
    return stepper->frame && stepper->frame == timeline->frames;
}

/* The thread has presented a frame. Either limit may be 0, for none. */
void stepper_frame(struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                   int64_t max_dt_ns, real_clock clock);

/* For a pause: stops the clock where it is, as if a frame had begun there. With stepper_release,
 * returns false if it has to be tried again. */
bool stepper_halt(struct timeline *timeline, real_clock clock);

/* Frames no longer drive the clock, which runs on from where it is. */
bool stepper_release(struct stepper *stepper, struct timeline *timeline, real_clock clock);

/* The thread read the clock, while frames drive it. */
void stepper_clock_read(struct stepper *stepper, struct timeline *timeline, struct moment now,
                        real_clock clock);

/* Another thread's wait, or a timer, is still running. But for the ceiling it would end at `due`.
 */
void stepper_still_waiting(struct timeline *timeline, struct moment now, struct game_time deadline,
                           struct real_time due, real_clock clock);

/* The presenting thread cannot wait for a clock that only it advances, so its waits end by real
 * time too. Returns when this one does. */
struct real_time stepper_wait_end(const struct stepper *stepper, struct moment now,
                                  struct game_time deadline);

/* That wait has ended with game time short of its deadline. */
void stepper_wait_fell_short(struct stepper *stepper, struct timeline *timeline,
                             struct shortfall wait, real_clock clock);

#endif
