/* The lanes, and the picture of them. */
#ifndef TICKWARP_DEMO_SCENE_H
#define TICKWARP_DEMO_SCENE_H

#include "demo/world.h"

#define SCENE_HISTORY 31

struct snapshot {
    double time;
    struct state lanes[TICK_COUNT];
};

struct scene {
    const char *caption;
    enum tick alone; /* the one lane to draw, with nothing that follows the clock; or TICK_COUNT */
    struct lane lanes[TICK_COUNT];
    long frames;
    struct snapshot history[SCENE_HISTORY];
};

void scene_init(struct scene *scene, const char *caption, enum tick alone);
void scene_advance(struct scene *scene, double dt);

/* What was shown `age` frames ago, or as long ago as is known. */
const struct snapshot *scene_past(const struct scene *scene, int age);

void scene_draw(const struct scene *scene, int window_width, int window_height);

#endif
