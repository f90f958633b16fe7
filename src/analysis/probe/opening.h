/* Where a game's opening ends: loading screens advance by the frame whatever the game does, so the
 * stretch to compare must lie in the last scene that was reached. */
#ifndef TICKWARP_ANALYSIS_PROBE_OPENING_H
#define TICKWARP_ANALYSIS_PROBE_OPENING_H

#include "analysis/probe/footage.h"

struct opening {
    size_t end;      /* the first shot of the stretch */
    bool is_settled; /* the whole stretch lies in one scene */
    bool moves;
};

/* For a stretch of `seconds`, in footage that has a shot. Every run replays the opening, so it ends
 * as early as is safe. */
struct opening opening_find(struct footage footage, double seconds);

#endif
