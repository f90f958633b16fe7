/* The port's window, on real GLX, for the benchmark. Only one thread may ever present. */
#include <stdio.h>
#include <stdlib.h>

#include "demo/window.h"
#include "port.h"

static struct demo_window window;

void screen_open(void)
{
    const char *problem = window_open(&window, "port", 64, 64);
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        exit(1);
    }
    window_use_context(&window, false);
}

void screen_poll(void)
{
    window_poll(&window);
}

void screen_present(void)
{
    if (!glXGetCurrentContext())
        window_use_context(&window, true);
    glClear(GL_COLOR_BUFFER_BIT);
    window_present(&window);
}
