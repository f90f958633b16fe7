/* The scene advances the four lanes, and draws them. */
#pragma once

#include "demo/world.h"

#define SCENE_HISTORY 31

struct snapshot {
    double time;
    struct state lanes[TICK_COUNT];
};

struct scene {
    const char *caption;
    /* If this is not TICK_COUNT, only that lane is drawn, with nothing else that follows the
     * clock. */
    enum tick alone;
    struct lane lanes[TICK_COUNT];
    long frames;
    struct snapshot history[SCENE_HISTORY];
};

void scene_init(struct scene *scene, const char *caption, enum tick alone);
void scene_advance(struct scene *scene, double dt);

/* Returns what was shown `age` frames ago, or the start if there were not that many. */
const struct snapshot *scene_past(const struct scene *scene, int age);

void scene_draw(const struct scene *scene, int window_width, int window_height);
