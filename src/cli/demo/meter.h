/* Measures the demo from outside. The game prints where its runners are after each frame, and the
 * meter stamps those lines with the real time, so the shim has no part in the figures. */
#pragma once

#include <stdbool.h>

/* The series are the frame count, and then the metres of each runner. */
#define DEMO_SERIES 5

/* The meter holds the sums for a least-squares line through each series. */
struct demo_meter {
    double frames;
    double t, tt;
    double y[DEMO_SERIES], ty[DEMO_SERIES];
    long through_wall; /* bullets, in all lanes */
};

/* Reads for `seconds`, or to the end if that is 0. Returns false if the trace ended first. A run
 * that `uncaps` gets a longer warm-up. */
bool demo_meter_read(struct demo_meter *meter, int trace, double seconds, bool uncaps);

void demo_meter_print_heading(int caption_width);
void demo_meter_print(const struct demo_meter *meter, const char *caption, int caption_width);
