#include "analysis/probe/round_rate.h"

#include <math.h>
#include <stdbool.h>

#include "base/units.h"

/* These tolerances are shares of a rate. The first tells 59.94 from 60, which is 0.1% away. */
#define EXACT 0.0003
#define MEASURED 0.01
/* This covers 17 ms for 60 FPS, and 34 ms for 30. */
#define WHOLE_MS 0.021

static const double television_rates[] = {23.976, 29.97, 59.94, 119.88};
static const double usual_rates[] = {10, 12, 15, 20, 24, 25,  30,  35,  40,  45,  48,  50,
                                     60, 70, 72, 75, 90, 100, 120, 144, 165, 200, 240, 360};

static bool is_near(double value, double aim, double share)
{
    return fabs(value / aim - 1) <= share;
}

double round_rate(double fps)
{
    for (size_t i = 0; i < COUNT_OF(television_rates); i++) {
        if (is_near(fps, television_rates[i], EXACT))
            return television_rates[i];
    }
    double period_ms = 1000 / fps;
    bool counts_ms = is_near(period_ms, round(period_ms), MEASURED / 3);
    double nearest = usual_rates[0];
    for (size_t i = 1; i < COUNT_OF(usual_rates); i++) {
        if (fabs(usual_rates[i] - fps) < fabs(nearest - fps))
            nearest = usual_rates[i];
    }
    if (is_near(fps, nearest, counts_ms ? WHOLE_MS : MEASURED))
        return nearest;
    return round(10 * (counts_ms ? 1000 / round(period_ms) : fps)) / 10;
}
