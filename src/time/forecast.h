/* Predicts how long a game will work on its next frame. All zero knows nothing. */
#pragma once

#include <stdbool.h>

#include "time/samples.h"

struct forecast {
    struct samples work;
    int64_t last_ns;
    /* A spike is a frame that took far longer than most. Games make them at regular intervals, to
     * collect garbage or to think. */
    int64_t spike_ns;
    int since_spike;   /* in frames */
    int spike_gap;     /* between the last two */
    bool spikes_recur; /* The gap before that was the same. */
};

void forecast_add(struct forecast *forecast, int64_t work_ns);

/* Returns a time that the next frame is unlikely to need more than. */
int64_t forecast_next_ns(const struct forecast *forecast);

int64_t forecast_usual_ns(const struct forecast *forecast);
