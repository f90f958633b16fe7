/* Draws and presents the scene, either at once or on a render thread, as a console port does. */
#pragma once

#include <pthread.h>

#include "demo/scene.h"
#include "demo/window.h"

struct picture_order {
    struct scene scene;
    int width;
    int height;
};

struct renderer {
    const struct demo_window *window;
    bool is_threaded;
    pthread_t thread;
    pthread_mutex_t lock; /* It guards the rest. */
    pthread_cond_t changed;
    struct picture_order order;
    bool has_order;
    bool is_drawing;
    bool quits;
};

/* Takes over the window's context. Returns false if the thread cannot be started. */
bool renderer_start(struct renderer *renderer, const struct demo_window *window, bool is_threaded);

/* With a render thread, this waits only while an earlier scene is still queued. */
void renderer_show(struct renderer *renderer, const struct scene *scene);

/* Waits until every scene has been presented. */
void renderer_finish(struct renderer *renderer);
void renderer_stop(struct renderer *renderer);
