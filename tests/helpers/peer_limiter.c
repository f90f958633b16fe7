/* A preload that restates two peers' ways of capping a GLX game, as baselines for the benchmark.
 * It has their timing and none of their other costs. $PEER_FPS is the cap.
 *
 * Both sleep once in a frame, until a period after their last sleep ended, less what they expect
 * to oversleep. $PEER_METHOD chooses between them:
 *
 * libstrangle  sleeps after the swap, and expects the mean of its last four oversleeps.
 * early        is MangoHud's fps_limit_method=early. It sleeps before the swap, and expects the
 *              last oversleep, or none if that was over half a period. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "raw.h"

#define KEPT 4

static int64_t period_ns;
static bool is_early;
static int64_t expected_ns;

__attribute__((constructor)) static void start(void)
{
    const char *fps = getenv("PEER_FPS");
    const char *method = getenv("PEER_METHOD");
    if (!fps || !method)
        abort();
    period_ns = (int64_t)(1e9 / strtod(fps, NULL));
    is_early = strcmp(method, "early") == 0;
}

static void learn(int64_t overslept_ns)
{
    static int64_t kept_ns[KEPT];
    static unsigned count;
    if (is_early) {
        expected_ns = overslept_ns > period_ns / 2 ? 0 : overslept_ns;
    } else if (overslept_ns < period_ns) {
        kept_ns[count++ % KEPT] = overslept_ns;
        int64_t sum_ns = 0;
        for (int i = 0; i < KEPT; i++)
            sum_ns += kept_ns[i];
        expected_ns = sum_ns / KEPT;
    }
}

static void limit(void)
{
    static int64_t ended_ns;
    int64_t now_ns = seen_ns(CLOCK_MONOTONIC);
    int64_t wake_ns = ended_ns + period_ns - expected_ns;
    if (wake_ns > now_ns) {
        struct timespec span = timespec_of(wake_ns - now_ns);
        nanosleep(&span, NULL);
        learn(seen_ns(CLOCK_MONOTONIC) - wake_ns);
    }
    ended_ns = seen_ns(CLOCK_MONOTONIC);
}

void glXSwapBuffers(void *display, unsigned long window)
{
    static __typeof__(glXSwapBuffers) *swap;
    if (!swap)
        swap = dlsym(RTLD_NEXT, "glXSwapBuffers");
    if (is_early)
        limit();
    swap(display, window);
    if (!is_early)
        limit();
}
