/* The last few durations of some kind, for predicting the next. */
#ifndef TICKWARP_TIME_SAMPLES_H
#define TICKWARP_TIME_SAMPLES_H

#include <stdint.h>

#define WINDOW_SIZE 128

/* All zero is empty. */
struct window {
    int32_t by_age[WINDOW_SIZE];
    int32_t by_size[WINDOW_SIZE]; /* ascending */
    int count;
    int oldest;
};

/* Durations saturate at about two seconds. */
void window_add(struct window *window, int64_t ns);

/* The longest sample but for `outliers`, or but for a third of them if that is fewer; 0 while there
 * are none. */
int64_t window_longest(const struct window *window, int outliers);

#endif
