#include "demo/world.h"

#include <math.h>

#define STEP (1.0 / TICK_RATE)
#define ARM_SPEED 4.5
/* At this speed a step of up to 70 ms cannot clear the wall, and one of 250 ms always carries some
 * bullet over it. */
#define BULLET_SPEED 6.0
#define RELOAD_TIME (1.0 / 6)

/* As in many games, the wall is only looked for where a bullet lands. */
static void move_bullet(struct state *state, struct bullet *bullet, double dt)
{
    double from = bullet->x;
    bullet->x += BULLET_SPEED * dt;
    if (from < WALL_START && bullet->x > WALL_START + WALL_THICKNESS) {
        state->through_wall++;
    } else if (from < WALL_START && bullet->x >= WALL_START) {
        bullet->flying = false;
        state->since_hit = 0;
    }
    if (bullet->x > RANGE_LENGTH)
        bullet->flying = false;
}

static void step(struct state *state, double dt)
{
    state->runner += RUN_SPEED * dt;
    state->arm_phase += ARM_SPEED * dt;
    state->since_hit += dt;
    state->reload -= dt;
    for (struct bullet *bullet = state->bullets; bullet < state->bullets + BULLETS; bullet++) {
        if (bullet->flying) {
            move_bullet(state, bullet, dt);
        } else if (state->reload <= 0) {
            double late = fmod(-state->reload, RELOAD_TIME);
            *bullet = (struct bullet){true, BULLET_SPEED * late};
            state->reload = RELOAD_TIME - late;
        }
    }
}

void lane_advance(struct lane *lane, double dt)
{
    if (lane->tick == TICK_FRAME_LOCKED) {
        step(&lane->state, STEP);
    } else if (lane->tick == TICK_DELTA) {
        step(&lane->state, dt);
    } else {
        lane->owed += dt;
        while (lane->owed >= STEP) {
            lane->previous = lane->state;
            step(&lane->state, STEP);
            lane->owed -= STEP;
        }
    }
}

static double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

struct state lane_view(const struct lane *lane)
{
    struct state view = lane->state;
    if (lane->tick != TICK_INTERPOLATED)
        return view;
    const struct state *previous = &lane->previous;
    double share = lane->owed / STEP;
    view.runner = mix(previous->runner, view.runner, share);
    view.arm_phase = mix(previous->arm_phase, view.arm_phase, share);
    for (int i = 0; i < BULLETS; i++) {
        if (previous->bullets[i].flying)
            view.bullets[i].x = mix(previous->bullets[i].x, view.bullets[i].x, share);
    }
    return view;
}
