#include "demo/renderer.h"

#include "demo/draw.h"

static void present(const struct demo_window *window, const struct scene *scene, int width,
                    int height)
{
    scene_draw(scene, width, height);
    window_present(window);
}

/* Returns false when it is time to quit. */
static bool take_order(struct renderer *renderer, struct picture_order *order)
{
    pthread_mutex_lock(&renderer->lock);
    renderer->is_drawing = false;
    pthread_cond_broadcast(&renderer->changed);
    while (!renderer->has_order && !renderer->quits)
        pthread_cond_wait(&renderer->changed, &renderer->lock);
    bool has_order = renderer->is_drawing = renderer->has_order;
    *order = renderer->order;
    renderer->has_order = false;
    pthread_cond_broadcast(&renderer->changed);
    pthread_mutex_unlock(&renderer->lock);
    return has_order;
}

static void *render(void *data)
{
    struct renderer *renderer = data;
    struct picture_order order;
    window_use_context(renderer->window, true);
    while (take_order(renderer, &order))
        present(renderer->window, &order.scene, order.width, order.height);
    window_use_context(renderer->window, false);
    return NULL;
}

bool renderer_start(struct renderer *renderer, const struct demo_window *window, bool is_threaded)
{
    *renderer = (struct renderer){.window = window,
                                  .is_threaded = is_threaded,
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .changed = PTHREAD_COND_INITIALIZER};
    draw_init();
    if (!is_threaded)
        return true;
    window_use_context(window, false);
    return pthread_create(&renderer->thread, NULL, render, renderer) == 0;
}

void renderer_show(struct renderer *renderer, const struct scene *scene)
{
    const struct demo_window *window = renderer->window;
    if (!renderer->is_threaded) {
        present(window, scene, window->width, window->height);
        return;
    }
    pthread_mutex_lock(&renderer->lock);
    while (renderer->has_order)
        pthread_cond_wait(&renderer->changed, &renderer->lock);
    renderer->order = (struct picture_order){*scene, window->width, window->height};
    renderer->has_order = true;
    pthread_cond_broadcast(&renderer->changed);
    pthread_mutex_unlock(&renderer->lock);
}

void renderer_finish(struct renderer *renderer)
{
    pthread_mutex_lock(&renderer->lock);
    while (renderer->has_order || renderer->is_drawing)
        pthread_cond_wait(&renderer->changed, &renderer->lock);
    pthread_mutex_unlock(&renderer->lock);
}

void renderer_stop(struct renderer *renderer)
{
    if (!renderer->is_threaded)
        return;
    pthread_mutex_lock(&renderer->lock);
    renderer->quits = true;
    pthread_cond_broadcast(&renderer->changed);
    pthread_mutex_unlock(&renderer->lock);
    pthread_join(renderer->thread, NULL);
}
