#include "demo/jump.h"

#include <math.h>

/* At this speed the top falls on no frame of a usual rate, so rounding never decides which frame
 * is the first to know the peak. */
#define TAKE_OFF_SPEED 10.1
#define GRAVITY (TAKE_OFF_SPEED * TAKE_OFF_SPEED / (2 * JUMP_HEIGHT))

void jumper_take_off(struct jumper *jumper)
{
    if (jumper->in_air)
        return;
    jumper->in_air = true;
    jumper->speed = TAKE_OFF_SPEED;
}

void jumper_advance(struct jumper *jumper, double dt)
{
    if (!jumper->in_air)
        return;
    bool is_exact = jumper->rule == JUMP_EXACT;
    double before = jumper->speed;
    jumper->speed -= GRAVITY * dt;
    /* The top of an exact jump usually lies between two frames. */
    if (before > 0 && jumper->speed <= 0)
        jumper->peak = jumper->height + (is_exact ? before * before / (2 * GRAVITY) : 0);
    double mean = is_exact ? (before + jumper->speed) / 2 : jumper->speed;
    jumper->height = fmax(jumper->height + mean * dt, 0);
    jumper->in_air = jumper->height > 0 || jumper->speed > 0;
}
