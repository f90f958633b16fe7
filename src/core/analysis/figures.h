#ifndef TICKWARP_CORE_ANALYSIS_FIGURES_H
#define TICKWARP_CORE_ANALYSIS_FIGURES_H
#include <stdbool.h>

#define STUTTER_FACTOR 2
#define STUTTER_MARGIN_MS 4

static inline bool figures_is_stutter(double ms, double usual_ms)
{
    return ms > STUTTER_FACTOR * usual_ms && ms > usual_ms + STUTTER_MARGIN_MS;
}

#endif
