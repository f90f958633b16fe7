#include "cli/demo/meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"

/* The first frames are left out, because shaders compile in them. */
#define WARM_UP_FRAMES 6
#define WARM_UP_S 0.5
/* An uncap may take this long to find the limiter. */
#define UNCAP_WARM_UP_S 1.0

static void add_line(struct demo_meter *meter, double t, char *line)
{
    meter->frames++;
    meter->t += t;
    meter->tt += t * t;
    for (int i = 0; i < DEMO_SERIES; i++) {
        double y = strtod(line, &line);
        meter->y[i] += y;
        meter->ty[i] += t * y;
    }
    meter->through_wall = 0;
    for (int lane = 1; lane < DEMO_SERIES; lane++)
        meter->through_wall += strtol(line, &line, 10);
}

bool demo_meter_read(struct demo_meter *meter, int trace, double seconds, bool uncaps)
{
    *meter = (struct demo_meter){0};
    FILE *lines = fdopen(dup(trace), "r");
    char line[256];
    struct real_time origin = {0};
    bool warm = false;
    bool done = false;
    for (int count = 0; !done && lines && fgets(line, sizeof(line), lines); count++) {
        if (count == 0)
            origin = clock_now();
        double t = (double)(clock_now().ns - origin.ns) / NS_PER_S;
        if (!warm && (uncaps ? t >= UNCAP_WARM_UP_S : count >= WARM_UP_FRAMES || t >= WARM_UP_S)) {
            warm = true;
            origin = clock_now();
            t = 0;
        }
        if (warm)
            add_line(meter, t, line);
        done = seconds > 0 && t >= seconds && meter->frames >= 2;
    }
    if (lines)
        fclose(lines);
    return done;
}

void demo_meter_print_heading(int caption_width)
{
    printf("Four runners, each meant to do 10 m/s behind a 30 FPS lock. In real time:\n\n"
           "%*s %7s %13s %11s %12s %13s %13s\n",
           caption_width, "", "FPS", "frame-locked", "delta time", "accumulator", "interpolated",
           "through wall");
}

void demo_meter_print(const struct demo_meter *meter, const char *caption, int caption_width)
{
    static const int widths[DEMO_SERIES] = {7, 9, 7, 8, 9};
    double spread = meter->frames * meter->tt - meter->t * meter->t;
    printf("%-*s", caption_width, caption);
    for (int i = 0; i < DEMO_SERIES && spread > 0; i++) {
        double slope = (meter->frames * meter->ty[i] - meter->t * meter->y[i]) / spread;
        printf(i == 0 ? " %*.1f" : " %*.2f m/s", widths[i], slope);
    }
    if (spread > 0)
        printf(" %13ld\n", meter->through_wall);
    else
        puts("  too few frames to measure");
    fflush(stdout);
}
