/* How a probe plays an input script, so that its runs at all rates can be compared. All times are
 * the script's. */
#pragma once

#include "analysis/probe/verdict.h"
#include "cli/input/input_script.h"

#define INPUT_PLAN_SECONDS_MAX 600

struct input_plan {
    const struct input_script *script;
    /* Every run is played alike until a little before this, and at its own rate from then on. */
    int64_t from_ns;
    int64_t to_ns;
    /* Input is moved to the multiples of this, where every run has a frame begin. */
    int64_t grid_ns;
};

/* `skip_s` is 0 if the plan is to find the start by itself. The grid is left to the caller. */
struct input_plan input_plan_make(const struct input_script *script, double skip_s);

/* Returns the grid that suits these rates and the reference rate best. */
int64_t input_plan_grid_ns(const struct findings *findings);

/* Returns the moment for an event, which comes after the one that was last played. */
int64_t input_plan_moment(const struct input_plan *plan, int64_t event_ns, int64_t last_moment_ns);

/* Returns when a frame is to end. The last one before a moment is made longer, so that it ends
 * there. A shorter one could not get past the game's limiter. */
int64_t input_plan_frame_end(int64_t start_ns, int64_t period_ns, int64_t moment_ns);
