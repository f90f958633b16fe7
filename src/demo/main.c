/* An ordinary GLX game behind its own 30 FPS lock. It knows nothing of the shim. */
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "demo/draw.h"
#include "demo/limiter.h"
#include "demo/renderer.h"

#define USAGE                                                                                      \
    "Usage: tickwarp-demo [OPTIONS]\n"                                                             \
    "The game behind 'tickwarp demo'. Space jumps, and Escape or Q quits.\n"                       \
    "  --frames N      quit after this many frames\n"                                              \
    "  --caption TEXT  show this at the top\n"                                                     \
    "  --lane NAME     show only this: frame-locked, delta, accumulator, interpolated,\n"          \
    "                  jump-exact or jump-euler\n"                                                 \
    "  --limiter NAME  how it holds 30 FPS, which is one of\n"                                     \
    "                  " LIMITER_NAMES "\n"                                                        \
    "  --render-thread draw and present on a second thread, as a console port does\n"              \
    "  --trace         after each frame print its number, each runner's metres, each lane's\n"     \
    "                  bullets through the wall, and each jumper's height; quit when\n"            \
    "                  nobody reads that\n"

struct settings {
    long frames;
    const char *caption;
    int lane; /* as in struct scene */
    const struct limiter *limiter;
    bool trace;
    bool render_thread;
};

static bool take_lane(struct settings *settings, const char *name)
{
    static const char *const names[ALL_LANES] = {"frame-locked", "delta",      "accumulator",
                                                 "interpolated", "jump-exact", "jump-euler"};
    for (settings->lane = 0; settings->lane < ALL_LANES; settings->lane++) {
        if (strcmp(name, names[settings->lane]) == 0)
            return true;
    }
    return false;
}

static struct settings read_settings(char **words)
{
    struct settings settings = {
        .frames = LONG_MAX, .caption = "", .lane = ALL_LANES, .limiter = limiter_named("deadline")};
    for (; *words; words++) {
        char *end = "";
        if (strcmp(*words, "--help") == 0) {
            fputs(USAGE, stdout);
            exit(EXIT_SUCCESS);
        }
        if (strcmp(*words, "--trace") == 0)
            settings.trace = true;
        else if (strcmp(*words, "--render-thread") == 0)
            settings.render_thread = true;
        else if (strcmp(*words, "--caption") == 0 && words[1])
            settings.caption = *++words;
        else if (strcmp(*words, "--frames") == 0 && words[1])
            settings.frames = strtol(*++words, &end, 10);
        else if (strcmp(*words, "--limiter") == 0 && words[1])
            settings.limiter = limiter_named(*++words);
        else if (strcmp(*words, "--lane") != 0 || !words[1] || !take_lane(&settings, *++words))
            end = *words;
        if (*end || !settings.limiter || settings.frames < 1) {
            fprintf(stderr, "tickwarp-demo: cannot make sense of '%s'\n" USAGE, *words);
            exit(2);
        }
    }
    return settings;
}

static bool trace_frame(const struct scene *scene)
{
    const struct state *lanes = scene_past(scene, 0)->lanes;
    printf("%ld", scene->frames);
    for (int i = 0; i < TICK_COUNT; i++)
        printf(" %.4f", lanes[i].runner);
    for (int i = 0; i < TICK_COUNT; i++)
        printf(" %d", lanes[i].through_wall);
    for (int i = 0; i < JUMP_RULE_COUNT; i++)
        printf(" %.4f", scene->jumpers[i].height);
    putchar('\n');
    return fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
    static struct scene scene;
    static struct renderer renderer;
    struct settings settings = read_settings(argv + (argc > 0));
    struct demo_window window;
    const char *problem = window_open(&window, "tickwarp demo", CANVAS_WIDTH, CANVAS_HEIGHT);
    if (!problem && !renderer_start(&renderer, &window, settings.render_thread))
        problem = "cannot start the render thread";
    if (problem) {
        fprintf(stderr, "tickwarp-demo: %s\n", problem);
        return EXIT_FAILURE;
    }
    signal(SIGPIPE, SIG_IGN);
    scene_init(&scene, settings.caption, settings.lane);

    /* The first frame is slow, while the driver compiles. The race starts after it. */
    double last = 0;
    double deadline = 0;
    for (long frame = 0; frame < settings.frames && window_poll(&window); frame++) {
        double now = seconds_now();
        if (frame > 0)
            scene_advance(&scene, now - last, window.space_pressed);
        renderer_show(&renderer, &scene);
        if (frame == 0)
            renderer_finish(&renderer);
        if (settings.trace && !trace_frame(&scene))
            break;
        last = frame > 0 ? now : seconds_now();
        deadline =
            limiter_wait(settings.limiter, last, frame > 0 ? deadline : last + 1.0 / TICK_RATE);
    }
    renderer_stop(&renderer);
    return EXIT_SUCCESS;
}
