/* The last few durations of some kind, for predicting the next. */
#ifndef TICKWARP_CORE_WINDOW_H
#define TICKWARP_CORE_WINDOW_H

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

/* The duration that all but `percent` of the samples stay within; 0 while there are none. */
int64_t window_above(const struct window *window, int percent);

/* The sample added `back` samples before the newest; 0 if there is none. */
int64_t window_recent(const struct window *window, int back);

#endif
