/* Decides what the panel shows, from the game's page. */
#pragma once

#include "cli/control/top_history.h"
#include "cli/hud/notices.h"
#include "ipc/page.h"

/* All zero is a start. */
struct content {
    struct notices notices;
    bool awaits_log;
    struct history history;
    char figures[PANEL_TEXT_MAX];
    struct real_time next_figures;
};

/* Fills in all of an empty panel but its text's height. Returns false if there is nothing to show.
 */
bool content_write(struct content *content, struct page *page, const struct options *options,
                   struct real_time now, struct panel *panel);
