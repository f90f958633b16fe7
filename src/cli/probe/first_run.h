/* A probe's first run plays the game at its own pace until it is past the opening, and then finds
 * the game's own limit. */
#pragma once

#include "cli/probe/request.h"
#include "cli/probe/result.h"
#include "cli/runner/runner.h"

struct scene_plan {
    uint32_t opening_frames;
    double seconds;         /* the game time to compare, after the opening */
    int64_t frame_ns;       /* the real time that a frame takes */
    struct footage footage; /* the shots of that stretch, valid until the film is cleared */
};

/* Fills in the plan, and notes the limit and the scene in the result. Returns false, with a doubt
 * in the result, if there is nothing to compare. */
bool first_run_play(const struct probe_request *request, struct runner *runner,
                    struct result *result, struct scene_plan *scene_plan);
