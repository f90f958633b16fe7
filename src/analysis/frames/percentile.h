/* Percentiles, interpolated between the two nearest values as numpy's are by default. */
#pragma once

#include <stddef.h>

/* Sorts values, none of which may be NAN, into the rising order that percentile_of needs. */
void percentile_sort(double *values, size_t count);

/* `share` goes from 0 for the least value to 1 for the greatest. Returns NAN if there are none. */
double percentile_of(const double *sorted, size_t count, double share);

/* The same for values in any order, which it shuffles. A few calls cost less than sorting. */
double percentile_select(double *values, size_t count, double share);
