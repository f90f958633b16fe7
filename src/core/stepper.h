/* A clock that frames drive (`dt` and `max-dt`), and the rules that keep it from hanging a game.
 *
 * Each frame raises the timeline's ceiling. Code that cannot go on until time passes gets the
 * ceiling raised or removed: at once if it is the thread that presents, and otherwise when frames
 * have stopped. Each thread owns a struct stepper; all zero is its start. */
#ifndef TICKWARP_CORE_STEPPER_H
#define TICKWARP_CORE_STEPPER_H

#include "core/timeline.h"

struct stepper {
    bool drives; /* this thread presents */
    int64_t max_dt_ns;

    struct game_time last_read;
    struct real_time last_read_at;
    struct real_time spin_start;
    int held_reads; /* of the same time, in a row */
    int spin_reads; /* of those, close together */
    bool read_in_frame;
    bool read_since_wait;

    bool wait_fell_short; /* in this frame */
    struct game_time owed;
    int64_t last_span_ns;
};

/* The thread has presented a frame. Either limit may be 0, for none. */
void stepper_frame(struct stepper *stepper, struct timeline *timeline, int64_t dt_ns,
                   int64_t max_dt_ns, real_clock clock);

/* The thread read the clock, while it was held or while this thread drives it. */
void stepper_clock_read(struct stepper *stepper, struct timeline *timeline, struct moment now,
                        real_clock clock);

/* A wait or a timer is still running. Frees a held clock if frames have stopped. */
void stepper_still_waiting(struct timeline *timeline, struct moment now, real_clock clock);

/* The presenting thread cannot wait for a clock that only it advances, so its waits end by real
 * time too. Returns when this one does. */
struct real_time stepper_wait_end(struct stepper *stepper, struct moment now,
                                  struct game_time deadline);

/* That wait has ended with game time short of its deadline. */
void stepper_wait_fell_short(struct stepper *stepper, struct timeline *timeline,
                             struct game_time deadline, real_clock clock);

#endif
