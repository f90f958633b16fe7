/* A probe's first run: it plays the game at its own pace until it has got past the opening, and
 * then finds the game's own limit. */
#ifndef TICKWARP_CLI_PROBE_SCOUT_H
#define TICKWARP_CLI_PROBE_SCOUT_H

#include "cli/probe/result.h"
#include "cli/probe/runner.h"

struct scouting {
    uint32_t opening_frames;
    double seconds;         /* of game time, to compare after those */
    int64_t frame_ns;       /* the real time that a frame takes */
    struct footage footage; /* of that stretch, until the film is cleared */
};

/* Also notes the limit and the scene in the result. Returns false, with a doubt there, if there is
 * nothing to compare. */
bool scout_run(struct runner *runner, struct result *result, struct scouting *scouting);

#endif
