#include "analysis/probe/physics_findings.h"

#include <math.h>
#include <stddef.h>

/* A rate that is this near to the reference had no run of its own. */
#define SAME_RATE 1.01

enum physics_outcome physics_outcome(const struct physics *physics)
{
    enum physics_outcome worst = PHYSICS_UNKNOWN;
    for (int i = 0; i < physics->rate_count; i++)
        worst = physics->rates[i].outcome > worst ? physics->rates[i].outcome : worst;
    return worst;
}

double physics_from_s(const struct physics *physics)
{
    double from_s = NAN;
    for (int i = 0; i < physics->rate_count; i++)
        from_s = fmin(from_s, physics->rates[i].from_s);
    return from_s;
}

double physics_safe_fps(const struct physics *physics, double reference_fps)
{
    double fps = physics_outcome(physics) == PHYSICS_UNKNOWN ? INFINITY : reference_fps;
    for (int i = 0; i < physics->rate_count; i++) {
        const struct physics_rate *rate = &physics->rates[i];
        if (rate->fps <= SAME_RATE * reference_fps)
            continue;
        if (rate->outcome != PHYSICS_SAME)
            break;
        fps = rate->fps;
    }
    return fps;
}

const char *physics_name(enum physics_outcome outcome)
{
    static const char *const names[] = {NULL, "same", "differs"};
    return names[outcome];
}
