/* The state of a running game, as `status` and `top` show it. */
#pragma once

#include "ipc/page_steering.h"

struct game_status {
    double fps; /* NAN before the game's second frame */
    double cap; /* 0 if there is none */
    double speed;
    const char *cap_cause; /* "battery", "background" or NULL */
    const char
        *uncap_method; /* what gets past the game's limiter: "skip", "nudge", "warp" or NULL */
    pid_t simulation_thread; /* as the game knows it, or 0 before its second frame */
    bool simulates_apart;    /* That thread does not present. */
    uint64_t frames;
    bool is_paused;
    bool is_logging;
    bool is_sound_paced; /* Its sound seems to keep it from following the speed. */
    char api[PAGE_API_MAX];
};

struct game_status game_status_read(struct page *page);
