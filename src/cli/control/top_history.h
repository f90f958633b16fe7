/* The frame times that `top` has seen of one game, and their figures. */
#pragma once

#include "ipc/recent.h"

#define HISTORY_FRAMES 65536
#define HISTORY_SECONDS 10

/* A history that is all zero is empty. */
struct history {
    uint64_t seen; /* how many of the game's frames have been read or missed */
    uint64_t count;
    float ms[HISTORY_FRAMES];
};

/* These figures cover the last HISTORY_SECONDS. They are NAN if there is no frame. */
struct history_figures {
    double fps_avg;
    double fps_low_1;
    double fps_low_01;
    double median_ms;
    double max_ms;
};

void history_catch_up(struct history *history, const struct recent *recent);
struct history_figures history_figures(const struct history *history);

/* Divides those seconds among `count` columns, and gives each the longest frame in it, or NAN. */
void history_columns(const struct history *history, double *columns, int count);
