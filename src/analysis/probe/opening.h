/* Finds where a game's opening ends. Loading screens advance by the frame whatever the game itself
 * does, so the stretch to compare must lie in the last scene that was reached. */
#pragma once

#include "analysis/probe/footage.h"

struct opening {
    size_t end;      /* the first shot of the stretch to compare */
    bool is_settled; /* The whole stretch lies in one scene. */
    bool moves;
};

/* Chooses a stretch that is `seconds` long, in footage that is not empty. Every run replays the
 * opening, so it is made to end as early as is safe. */
struct opening opening_find(struct footage footage, double seconds);
