/* Draws the screen of `tickwarp top`. */
#pragma once

#include "cli/control/games.h"
#include "cli/control/top_history.h"
#include "cli/util/chart.h"

struct top_view {
    struct look look;
    const struct game *game; /* NULL while there is none */
    int game_count;
    struct history history;
    char *notice; /* may be NULL */
};

/* Fills the terminal, at the size that it has now. */
void top_screen_draw(const struct top_view *view);
