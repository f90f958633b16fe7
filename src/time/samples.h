/* The latest durations of some kind, kept in order to predict the next one. */
#pragma once

#include <stdint.h>

#define SAMPLES_MAX 128

/* All zero is empty. */
struct samples {
    int32_t by_age[SAMPLES_MAX];
    int32_t by_size[SAMPLES_MAX]; /* ascending */
    int count;
    int oldest;
};

/* Durations saturate at about two seconds. */
void samples_add(struct samples *samples, int64_t ns);

/* Returns the longest sample after leaving out the `outliers` longest, or 0 if there are no
 * samples. It never leaves out more than a third of them. */
int64_t samples_longest(const struct samples *samples, int outliers);
