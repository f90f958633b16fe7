/* One run of a probe that has an input script. The command directs it frame by frame (ipc/cue.h),
 * and takes each shot out of the film at once, so the film's size is no limit. */
#pragma once

#include "cli/input/seat.h"
#include "cli/probe/input_plan.h"
#include "cli/probe/result.h"
#include "cli/runner/runner.h"

enum input_way {
    INPUT_ON_TIME,
    INPUT_SHORTER, /* Presses and motion come a little late. */
    INPUT_LONGER,  /* Releases do. */
    /* All the input of every other turn does. A turn begins when another key or button is pressed.
     * So a jump comes earlier or later in a run. */
    INPUT_ODD_TURNS_LATE,
    INPUT_EVEN_TURNS_LATE,
    INPUT_LEFT_OUT, /* from the plan's start on */
};

struct input_stage {
    struct input_plan plan;
    struct runner *runner;
    struct result *result;
    struct seat seat;
    struct script_start start; /* The first run fills in what the script leaves open. */
};

struct input_run {
    /* The caller sets these. */
    double fps;
    enum input_way way;
    struct clip *clip; /* If this is not NULL, the run only fills it, from the time that it has. */

    GArray *shots; /* The caller frees it. */
    double reached_fps;
    double end_s; /* when its last frame began */
    int turns;
    struct area window;
};

/* Returns false if the probe cannot go on, with the reason in the stage's result. */
bool input_run_play(struct input_stage *stage, struct input_run *run);

static inline struct footage input_run_footage(const struct input_run *run)
{
    return (struct footage){(const struct shot *)run->shots->data, run->shots->len};
}
