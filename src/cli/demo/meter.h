/* Measures the demo from outside: it prints where its runners are after each frame, and we stamp
 * those lines with the real time. The shim has no part in the figures. */
#ifndef TICKWARP_CLI_DEMO_METER_H
#define TICKWARP_CLI_DEMO_METER_H

#include <stdbool.h>

/* The frame count, then each runner's metres. */
#define DEMO_SERIES 5

/* Sums for a least-squares line through each series. */
struct demo_meter {
    double frames;
    double t, tt;
    double y[DEMO_SERIES], ty[DEMO_SERIES];
    long through_wall; /* bullets, in all lanes */
};

/* Reads for `seconds`, or to the end if that is 0. Returns false if the trace ended first. */
bool demo_meter_read(struct demo_meter *meter, int trace, double seconds);

void demo_meter_print_heading(int caption_width);
void demo_meter_print(const struct demo_meter *meter, const char *caption, int caption_width);

#endif
