/* One small world, which each lane advances in its own way. Its units are metres, seconds and
 * radians. */
#pragma once

#include <stdbool.h>

#define TICK_RATE 30
#define RUN_SPEED 10.0

#define RANGE_LENGTH 6.0
#define WALL_START 3.8
#define WALL_THICKNESS 0.42
#define BULLETS 8

enum tick {
    TICK_FRAME_LOCKED,
    TICK_DELTA,
    TICK_ACCUMULATOR,
    TICK_INTERPOLATED,
    TICK_COUNT,
};

struct bullet {
    bool flying;
    double x;
};

struct state {
    double runner;
    double arm_phase;
    double reload;
    double since_hit;
    struct bullet bullets[BULLETS];
    int through_wall;
};

struct lane {
    enum tick tick;
    struct state state;
    struct state previous; /* a step earlier */
    double owed;           /* time that an accumulator has yet to simulate */
};

/* Advances a lane by one frame, which came `dt` after the one before. */
void lane_advance(struct lane *lane, double dt);

/* Returns what the lane shows in this frame. */
struct state lane_view(const struct lane *lane);
