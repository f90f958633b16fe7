/* A GLX game with input. The arrow keys run, Space jumps, a click fires a bullet at a thin wall,
 * and Escape quits. It prints each frame's dt and world, and each event that it gets.
 *
 *   tick=exact|euler|locked|fixed|blended   how the world moves
 *   wall=swept|sampled                      whether a bullet can step over the wall
 *   fps=N        its limiter, or 0          frames=N   quit after so many
 *   counter=1    show the frame rate        sparks=1   draw random sparks in each frame
 *   drift=N      move a background so fast  late=1     read the input after the update
 *   chaos=N      a jump moves the player further in each launch, but the Nth is like the first
 *   work=US      work for this long between two looks at the input
 *   hz=N         the rate of fixed steps    crash=MS   abort in a jump's frame that is so long
 *   warp=1       put the pointer back after each frame's last motion, and run by that
 *   raw=1        print the mouse's own motion too */
#include <X11/XKBlib.h>
#include <X11/extensions/XInput2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "arguments.h"
#include "demo/window.h"
#include "raw.h"

#define WIDTH 320
#define HEIGHT 240
#define GRAVITY 2400.0
#define JUMP_SPEED 850.0
#define RUN_SPEED 120.0
#define BULLET_SPEED 400.0
#define WALL_X 122
#define WALL_WIDTH 16

enum tick {
    EXACT,
    EULER,
    LOCKED,
    FIXED,
    BLENDED
};

struct world {
    double time;
    double x;
    double height;
    double speed;
    double bullet; /* 0 if none flies */
};

static struct world world = {.x = 40};
static bool is_down[2];
static bool is_jump_asked;

static double now_s(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void print_raw(Display *display, XGenericEventCookie *cookie)
{
    if (!XGetEventData(display, cookie))
        return;
    const XIRawEvent *raw = cookie->data;
    const double *value = raw->raw_values;
    double x = XIMaskIsSet(raw->valuators.mask, 0) ? *value++ : 0;
    printf("move %g %g\n", x, XIMaskIsSet(raw->valuators.mask, 1) ? *value : 0);
    XFreeEventData(display, cookie);
}

/* Counts the jumps of all launches in the file "jumps". */
static void move_by_chance(void)
{
    FILE *file = fopen("jumps", "ae");
    if (!file)
        abort();
    fputc('.', file);
    long count = ftell(file);
    fclose(file);
    world.x += 16 * (double)(count == number("chaos", 0) ? 1 : count);
}

static void take_key(XKeyEvent *event)
{
    KeySym key = XLookupKeysym(event, 0);
    bool down = event->type == KeyPress;
    printf("key %s %s\n", XKeysymToString(key), down ? "down" : "up");
    if (key == XK_Left || key == XK_Right)
        is_down[key == XK_Right] = down;
    is_jump_asked |= key == XK_space && down;
    if (key == XK_space && down && text("chaos", NULL))
        move_by_chance();
    if (key == XK_Escape)
        exit(0);
}

static void take_input(Display *display, Window window)
{
    int pointer_x = WIDTH / 2;
    while (XPending(display)) {
        XEvent event;
        XNextEvent(display, &event);
        if (event.type == KeyPress || event.type == KeyRelease)
            take_key(&event.xkey);
        if (event.type == ButtonPress || event.type == ButtonRelease)
            printf("button %u %s\n", event.xbutton.button,
                   event.type == ButtonPress ? "down" : "up");
        if (event.type == ButtonPress && event.xbutton.button == 1)
            world.bullet = 0.5;
        if (event.type == MotionNotify)
            printf("point %d %d\n", event.xmotion.x, event.xmotion.y);
        pointer_x = event.type == MotionNotify ? event.xmotion.x : pointer_x;
        if (event.type == GenericEvent)
            print_raw(display, &event.xcookie);
    }
    if (number("warp", 0) && pointer_x != WIDTH / 2) {
        world.x += pointer_x - WIDTH / 2.0;
        XWarpPointer(display, None, window, 0, 0, 0, 0, WIDTH / 2, HEIGHT / 2);
        XSync(display, False);
    }
}

static void step(double dt, bool is_euler)
{
    world.time += dt;
    world.x += RUN_SPEED * dt * (is_down[1] - is_down[0]);
    world.speed = is_jump_asked && world.height == 0 ? JUMP_SPEED : world.speed;
    is_jump_asked = false;
    world.height = fmax(world.height + (world.speed - GRAVITY * dt / (is_euler ? 1 : 2)) * dt, 0);
    world.speed = world.height > 0 ? world.speed - GRAVITY * dt : 0;
    double to = world.bullet > 0 ? world.bullet + BULLET_SPEED * dt : 0;
    bool is_past = to >= WALL_X + WALL_WIDTH && is("wall", "sampled");
    world.bullet = world.bullet < WALL_X && to >= WALL_X && !is_past ? 0 : to;
}

/* Returns what is to be drawn. */
static struct world advance(double dt)
{
    static double owed;
    static struct world previous;
    enum tick tick = CHOICE("tick", "exact", "euler", "locked", "fixed", "blended");
    if (tick < FIXED) {
        step(tick == LOCKED ? 1 / 60.0 : dt, tick == EULER);
        return world;
    }
    double fixed_step = 1 / (double)number("hz", 100);
    owed += dt;
    while (owed >= fixed_step) {
        previous = world;
        step(fixed_step, true);
        owed -= fixed_step;
    }
    struct world shown = world;
    double lag = tick == BLENDED ? 1 - owed / fixed_step : 0;
    shown.x -= lag * (world.x - previous.x);
    shown.height -= lag * (world.height - previous.height);
    return shown;
}

static void fill(double x, double y, int width, int height, float grey)
{
    glScissor((int)x, (int)y, width, height);
    glClearColor(grey, grey, grey * 0.8F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void draw(struct world shown, double dt)
{
    glEnable(GL_SCISSOR_TEST);
    fill(0, 0, WIDTH, HEIGHT, 0.1F);
    for (int i = 0; i < 4 && number("drift", 0); i++)
        fill(fmod((double)number("drift", 0) * shown.time + 80 * i, WIDTH), 60 + 40 * i, 50, 14,
             0.3F);
    for (int bit = 0; bit < 8 * number("counter", 0); bit++)
        fill(WIDTH - 8 * bit - 8, HEIGHT - 14, 6, 10, lround(1 / dt) >> bit & 1 ? 1 : 0.2F);
    for (int i = 0; i < 12 * number("sparks", 0); i++)
        fill(260 + (double)(random() % 40), 60 + (double)(random() % 60), 4, 4, 1);
    fill(WALL_X, 200, WALL_WIDTH, 26, 0.5F);
    if (shown.bullet > 0)
        fill(shown.bullet, 210, 8, 6, 1);
    fill(shown.x, 10 + shown.height, 20, 20, 0.9F);
}

static void listen_to(const struct demo_window *window)
{
    XSelectInput(window->display, window->id,
                 KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask |
                     PointerMotionMask);
    unsigned char bits[XIMaskLen(XI_RawMotion)] = {0};
    XISetMask(bits, XI_RawMotion);
    if (number("raw", 0) && XIQueryVersion(window->display, &(int){2}, &(int){0}) == Success)
        XISelectEvents(window->display, DefaultRootWindow(window->display),
                       &(XIEventMask){XIAllMasterDevices, sizeof(bits), bits}, 1);
}

int main(int argc, char **argv)
{
    struct demo_window window;
    arguments_keep(argv);
    if (window_open(&window, "hopper", WIDTH, HEIGHT))
        return 1;
    listen_to(&window);
    setvbuf(stdout, NULL, _IOLBF, 0);
    srandom((unsigned)time(NULL) ^ arc4random());
    printf("start %lld %ld\n", (long long)time(NULL), random());
    double last_s = now_s();
    for (long frame = 0; frame != number("frames", -1); frame++) {
        if (!number("late", 0))
            take_input(window.display, window.id);
        double start_s = now_s();
        double dt = start_s - last_s;
        last_s = start_s;
        struct world shown = advance(dt);
        if (world.height > 0 && 1000 * dt > (double)number("crash", 100000))
            abort();
        for (int64_t end_ns = raw_ns() + 1000 * number("work", 0); raw_ns() < end_ns;) {
        }
        if (number("late", 0) || number("work", 0))
            take_input(window.display, window.id);
        draw(shown, dt);
        printf("frame %.6f %.6f %.6f\n", dt, world.x, world.height);
        window_present(&window);
        double left_s = start_s + 1 / (double)number("fps", 60) - now_s();
        if (number("fps", 60) && left_s > 0)
            usleep((unsigned)(left_s * 1e6));
    }
    return 0;
}
