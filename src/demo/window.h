/* An X11 window with a GLX context. */
#pragma once

#include <GL/glx.h>
#include <stdbool.h>

struct demo_window {
    Display *display;
    Window id;
    GLXContext context;
    Atom close_request;
    int width;
    int height;
    bool space_pressed; /* in the events of the last poll */
};

/* Returns NULL, with the context current, or else what went wrong. */
const char *window_open(struct demo_window *window, const char *title, int width, int height);

/* Makes the context current on this thread, or lets go of it so that another thread can. */
void window_use_context(const struct demo_window *window, bool uses);

/* Handles pending events. Returns false once the user wants to quit. */
bool window_poll(struct demo_window *window);

void window_present(const struct demo_window *window);
