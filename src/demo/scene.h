/* The scene advances the four runners' lanes and the jumpers, and draws them. */
#pragma once

#include "demo/jump.h"
#include "demo/world.h"

#define SCENE_HISTORY 31

/* A lane that can be shown alone has a number: a runner's tick, or FIRST_JUMP plus a jump's rule.
 */
#define FIRST_JUMP TICK_COUNT
#define ALL_LANES (FIRST_JUMP + JUMP_RULE_COUNT)

struct snapshot {
    double time;
    struct state lanes[TICK_COUNT];
};

struct scene {
    const char *caption;
    /* If this is not ALL_LANES, only that lane is drawn. Nothing beside a runner then follows the
     * clock, and nothing beside a jumper follows the frame rate. */
    int alone;
    struct lane lanes[TICK_COUNT];
    struct jumper jumpers[JUMP_RULE_COUNT];
    double next_jump; /* the time at which they jump by themselves, if all lanes are shown */
    long frames;
    struct snapshot history[SCENE_HISTORY];
};

void scene_init(struct scene *scene, const char *caption, int alone);

/* With `jumps`, the jumpers take off at the end of this step. */
void scene_advance(struct scene *scene, double dt, bool jumps);

/* Returns what was shown `age` frames ago, or the start if there were not that many. */
const struct snapshot *scene_past(const struct scene *scene, int age);

void scene_draw(const struct scene *scene, int window_width, int window_height);
