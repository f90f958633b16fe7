/* Exact percentiles, in time that grows with the count of values and not with its logarithm. */
#ifndef TICKWARP_ANALYSIS_FRAMES_PERCENTILE_H
#define TICKWARP_ANALYSIS_FRAMES_PERCENTILE_H

#include <stddef.h>

/* For each of the rising `shares`, from 0 to 1: the value at that share of the way from the least
 * to the greatest, on a line between its two neighbours. That is numpy's default. NAN if there are
 * no values. Reorders them; none may be NAN. */
void percentiles(double *values, size_t count, const double *shares, double *out, size_t wanted);

#endif
