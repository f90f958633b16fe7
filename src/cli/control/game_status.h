/* The state of a running game, as `status` and `top` show it. */
#pragma once

#include "ipc/page_steering.h"

struct game_status {
    double fps; /* NAN before the game's second frame */
    double cap; /* 0 if there is none */
    double speed;
    const char *cap_cause; /* "battery", "background" or NULL */
    uint64_t frames;
    bool is_paused;
    bool is_logging;
    char api[PAGE_API_MAX];
};

struct game_status game_status_read(struct page *page);
