/* What a probe with an input script has found at each rate. A figure that is not known is NAN. */
#pragma once

#include <stdbool.h>

#define RATES_MAX 12

enum physics_outcome {
    PHYSICS_UNKNOWN,
    PHYSICS_SAME,
    PHYSICS_DIFFERS,
};

/* The figures are as in struct parting. The reference rate's own outcome is unknown. */
struct physics_rate {
    double fps;
    enum physics_outcome outcome;
    double from_s;
    double seconds;
    double share;
    double pixels;
    bool ends_apart; /* At `from_s` one run stopped drawing, and the other did not. */
};

/* It is all zero if no script was played. */
struct physics {
    bool was_tried;
    bool is_short;        /* The game stopped before there was enough to compare. */
    bool is_still;        /* Nothing moved. */
    bool does_not_repeat; /* Runs that were played alike have parted. */
    double from_s;        /* This stretch of the script was compared. */
    double to_s;
    double ignored_share;                     /* of what moves, at the worst rate */
    struct physics_rate rates[RATES_MAX + 1]; /* the same rates as in struct findings */
    int rate_count;
};

enum physics_outcome physics_outcome(const struct physics *physics);

/* Returns when the first run parted from the reference. */
double physics_from_s(const struct physics *physics);

/* Returns the highest rate that may be suggested. Every rate from the reference up to it had the
 * same physics. It is infinite if nothing is known. */
double physics_safe_fps(const struct physics *physics, double reference_fps);

/* Returns "same", "differs" or NULL. */
const char *physics_name(enum physics_outcome outcome);
