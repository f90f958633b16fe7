/* A small GLX game with a choice of tick, limiter and misbehaviour, for the probe.
 * Usage: ticker [KEY=VALUE]... The file $TICKER_TRACE gets each frame's real time, game time and
 * the time that its world shows.
 *
 * These keys give it a render thread. The first value in each list is the default.
 * render=none|cond|sem|futex|spin|poll  how that thread waits for frames
 * queue=1|2|3          how many frames may wait for it
 * show=each|late|last  it shows every frame, each one only when the next comes, or only the newest
 * main=simulate|render what the process's first thread does
 * limit=last|first     whether the limiter comes after or before the frame is handed over
 * move=N               from this frame on, a new thread simulates */
#include <GL/glx.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "arguments.h"
#include "channel.h"
#include "demo/window.h"
#include "limiters.h"
#include "raw.h"
#include "seeds.h"

#define WIDTH 192
#define HEIGHT 144
#define BALLS 5
#define SLOTS 8
#define WINDOW_MAX 600

/* What the simulation hands to the renderer. */
struct view {
    long frame;
    double world;
    double dt;
};

static struct demo_window window;
static struct view views[SLOTS];
static struct channel ready;
static struct channel free_slots;
static atomic_long submitted;
static double phases[BALLS];
static double rates[BALLS];
static _Atomic int ticks;

static double decimal(const char *key, double otherwise)
{
    const char *value = text(key, NULL);
    return value ? strtod(value, NULL) : otherwise;
}

static bool tick_is(const char *name)
{
    return strcmp(text("tick", "delta"), name) == 0;
}

static void box(double x, double y, double width, double height, float shade)
{
    glColor3f(shade, 0.6F, 1 - shade);
    glRectd(x, y, x + width, y + height);
}

static void draw_balls(double time, int from, int to)
{
    for (int i = from; i < to; i++)
        box(0.75 * sin(phases[i] + rates[i] * time) - 0.1, -0.9 + 0.36 * i, 0.2, 0.25,
            (float)i / BALLS);
}

static void *tick_on_thread(void *unused)
{
    for (;; ticks++)
        usleep(20000);
    return NULL;
}

static void tick_on_signal(int number)
{
    ticks++;
}

/* Returns a descriptor to wait on, or -1. */
static int start_ticks(void)
{
    pthread_t thread;
    const struct itimerspec beat = {{0, 20000000}, {0, 20000000}};
    if (tick_is("thread"))
        pthread_create(&thread, NULL, tick_on_thread, NULL);
    if (tick_is("signal")) {
        timer_t timer;
        signal(SIGALRM, tick_on_signal);
        timer_create(CLOCK_MONOTONIC, NULL, &timer);
        timer_settime(timer, 0, &beat, NULL);
    }
    int flags = tick_is("polled") ? TFD_NONBLOCK : 0;
    int fd = flags || tick_is("timerfd") ? timerfd_create(CLOCK_MONOTONIC, flags) : -1;
    if (fd >= 0)
        timerfd_settime(fd, 0, &beat, NULL);
    return fd;
}

/* One over the frame rate, as last counted over a second. */
static double counted_step(double dt)
{
    static double step = 1.0 / 60;
    static double seconds;
    static int frames;
    frames++;
    seconds += dt;
    if (seconds >= 1) {
        step = seconds / frames;
        seconds = frames = 0;
    }
    return step;
}

/* The mean dt of the last `window` frames. */
static double averaged_step(double dt)
{
    static double steps[WINDOW_MAX];
    static long frames;
    long window_frames = (long)fmin(decimal("window", 30), WINDOW_MAX);
    double sum = 0;
    steps[frames++ % window_frames] = dt;
    for (long i = 0; i < window_frames; i++)
        sum += steps[i];
    return sum / fmin((double)frames, (double)window_frames);
}

/* With wander=N, the world takes a new pace about every N frames, as it does in a player's hands.
 */
static double pace(void)
{
    static double factor = 1;
    if (drand48() * decimal("wander", 0) < 1)
        factor = pow(2, 4 * drand48() - 3);
    return factor;
}

/* The time that the world has reached. */
static double advance(double world, double dt, int timer)
{
    uint64_t count = 0;
    if (timer >= 0)
        return read(timer, &count, sizeof(count)) > 0 ? world + 0.02 * (double)count : world;
    if (tick_is("thread") || tick_is("signal"))
        return ticks * 0.02;
    if (tick_is("locked"))
        return world + 1 / decimal("fps", 60);
    if (tick_is("real"))
        return (double)raw_ns() / 1e9;
    if (tick_is("whole"))
        return world + floor(dt * 150) / 150;
    if (tick_is("counted"))
        return world + counted_step(dt);
    if (tick_is("averaged"))
        return world + averaged_step(dt);
    if (tick_is("eased"))
        return world + (1 - world) * decimal("ease", 0.03);
    if (tick_is("static"))
        return 0;
    return world + fmax(fmin(dt, decimal("max", 1)), decimal("min", 0));
}

/* A spring that Euler's method makes livelier at low frame rates, between two walls. */
static void draw_physics(double dt)
{
    static double x = 0.3;
    static double speed;
    double pull = -9 * x;
    x = fmax(fmin(x + speed * dt, 0.9), -0.9);
    speed += pull * dt;
    box(x - 0.2, -0.9, 0.4, 0.95, 1);
}

/* An FPS counter, in binary. It shows the frames of the last `counter` seconds. */
static void draw_counter(double dt)
{
    static double seconds;
    static int frames;
    static long shown;
    frames++;
    seconds += dt;
    if (seconds >= decimal("counter", 0)) {
        shown = lround(frames / seconds);
        seconds = frames = 0;
    }
    for (int bit = 0; bit < 8; bit++) {
        if (shown >> bit & 1)
            box(-0.9 + 0.12 * bit, 0.82, 0.1, 0.16, 1);
    }
}

static void misbehave(long frame)
{
    if (frame == (long)decimal("crash", -1)) {
        puts("about to \033[2Jcrash");
        fflush(stdout);
        raise(SIGSEGV);
    }
    while (frame == (long)decimal("hang", -1))
        pause();
    for (int i = 0; i < (int)decimal("reads", 0); i++)
        seen_ns(CLOCK_MONOTONIC);
}

static void draw(long frame, double world, double dt)
{
    long loading = (long)decimal("loading", 0);
    glClear(GL_COLOR_BUFFER_BIT);
    if (frame < loading || decimal("bar", 0) > 0)
        box(-0.9, 0.92, 1.8 * fmin((double)frame / (double)loading, 1), 0.06, 0.5F);
    if (frame < loading)
        return;
    if (decimal("beat", 0) > 0)
        world = floor(world * decimal("beat", 0)) / decimal("beat", 0);
    for (int i = 0; i < (int)decimal("sparks", 0); i++)
        box(drand48() * 2 - 1, drand48() * 2 - 1, 0.04, 0.04, 1);
    int locked = (int)decimal("locked", 0);
    draw_balls((double)frame / 60, 0, locked);
    draw_balls(fmin(world, decimal("until", 1e12)), tick_is("physics") ? 3 : locked, BALLS);
    if (tick_is("physics"))
        draw_physics(dt);
    if (text("counter", NULL))
        draw_counter(dt);
}

static void show(struct view view)
{
    draw(view.frame, view.world, view.dt);
    window_present(&window);
}

static void *render(void *unused)
{
    window_use_context(&window, true);
    for (long frame = 0;; frame++) {
        channel_take(&ready);
        if (is("show", "late") && frame > 0)
            show(views[(frame - 1) % SLOTS]);
        else if (is("show", "last") ? frame + 1 == submitted : !is("show", "late"))
            show(views[frame % SLOTS]);
        channel_raise(&free_slots);
    }
    return NULL;
}

static void submit(struct view view)
{
    if (ready.feed == FEED_NONE) {
        show(view);
        return;
    }
    channel_take(&free_slots);
    views[submitted % SLOTS] = view;
    submitted++;
    channel_raise(&ready);
}

/* With dt=limiter, the read that ends the wait is the one that the next frame's dt comes from. */
static int64_t limit(int64_t start_ns)
{
    int64_t period_ns = (int64_t)(1e9 / decimal("fps", 30));
    int64_t now_ns;
    for (int64_t end_ns = raw_ns() + number("work", 0) * 1000000; raw_ns() < end_ns;)
        ;
    if (text("pause", NULL))
        usleep((useconds_t)number("pause", 0) * 1000);
    if (text("limiter", NULL))
        limiter_hold(text("limiter", NULL), period_ns);
    do
        now_ns = seen_ns(CLOCK_MONOTONIC);
    while (is("dt", "limiter") && now_ns - start_ns < period_ns);
    return now_ns;
}

static void *simulate(void *unused)
{
    static struct view view;
    static int64_t now_ns;
    static int timer;
    static FILE *trace;
    if (view.frame == 0) {
        trace = getenv("TICKER_TRACE") ? fopen(getenv("TICKER_TRACE"), "ae") : NULL;
        timer = start_ticks();
        now_ns = seen_ns(CLOCK_MONOTONIC);
    }
    while (view.frame != number("frames", -1)) {
        double world = advance(view.world, view.dt, timer);
        view.world = text("wander", NULL) ? view.world + (world - view.world) * pace() : world;
        misbehave(view.frame);
        if (is("limit", "first"))
            limiter_hold(text("limiter", NULL), (int64_t)(1e9 / decimal("fps", 30)));
        submit(view);
        if (trace && fprintf(trace, "%lld %lld %lld\n", (long long)raw_ns(), (long long)now_ns,
                             llround(view.world * 1e9)) > 0)
            fflush(trace);
        int64_t last_ns = now_ns;
        now_ns = is("limit", "first") ? seen_ns(CLOCK_MONOTONIC) : limit(last_ns);
        view.dt = (double)(now_ns - last_ns) / 1e9;
        pthread_t heir;
        if (++view.frame == number("move", -1) && pthread_create(&heir, NULL, simulate, NULL) == 0)
            pthread_join(heir, NULL);
    }
    exit(0);
}

int main(int argc, char **argv)
{
    arguments_keep(argv);
    srand48(seed_from(text("seed", "none")));
    for (int i = 0; i < BALLS; i++) {
        phases[i] = drand48() * 6;
        rates[i] = 1.5 + drand48() * 2;
    }
    if (text("helper", NULL) && fork() == 0) {
        setsid();
        signal(SIGTERM, SIG_IGN);
        for (;;)
            pause();
    }
    if (window_open(&window, "ticker", WIDTH, HEIGHT))
        return 1;
    enum feed feed = feed_chosen();
    if (text("release", NULL) || feed != FEED_NONE)
        window_use_context(&window, false);
    channel_set_up(&ready, feed, 0);
    channel_set_up(&free_slots, feed == FEED_POLL ? FEED_COND : feed,
                   1 + CHOICE("queue", "1", "2", "3"));
    bool renders = CHOICE("main", "simulate", "render");
    pthread_t other;
    if (feed != FEED_NONE)
        pthread_create(&other, NULL, renders ? simulate : render, NULL);
    (renders ? render : simulate)(NULL);
}
