/* The rules of `even-dt`. Frames drive the clock as under `dt`, but each step is a whole number of
 * periods, chosen so that the clock keeps up with the time that it would have had by itself. */
#pragma once

#include "time/samples.h"
#include "time/timeline.h"

/* The real time for which each frame is shown. */
struct even_period {
    int64_t ns; /* 0 if frames have none */
    bool is_estimate;
};

/* How the latest frames were spaced. All zero is empty. */
struct even_cadence {
    struct samples intervals;
    struct samples swaps;
};

/* A frame has been presented. `cap_ns` is the cap's period, or 0. Returns that, unless vsync sets
 * the rate. */
struct even_period even_find_period(struct even_cadence *cadence, int64_t interval_ns,
                                    int64_t swap_ns, int64_t cap_ns);

struct even_step {
    int64_t dt_ns;
    int64_t delay_ns; /* The game is this far ahead in real time, and is to wait before its step. */
};

/* Returns the step for the frame that ends now. `max_dt_ns` may be 0, for none. */
struct even_step even_next_step(struct timeline *timeline, struct even_period period,
                                int64_t max_dt_ns, real_clock clock);

/* The clock no longer has to keep up, and what it loses from now on is not made up. */
void even_stop(struct timeline *timeline);

static inline bool even_is_on(const struct timeline *timeline)
{
    return timeline->steps.even_period_ns != 0;
}

/* Moves the clock on by whole periods if a long frame has left it nearly two behind. Returns
 * whether it did. */
bool even_follow(struct timeline *timeline, struct moment now, real_clock clock);
