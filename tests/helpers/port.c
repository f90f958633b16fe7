/* A stand-in for a console port, on the fake GL, or as port-glx on the real one. It takes
 * NAME=VALUE arguments. The first value in each list is the default.
 *
 * render=none|cond|sem|futex|spin|poll  how a render thread is fed, if there is one
 * queue=1|2|3       how many frames may be handed over and not yet presented
 * sim=main|child    whether the process's first thread simulates
 * render_reads=0|1  the renderer reads the clock once a frame too
 * sim_us=1000  draw_us=1000  period_us=33333  seconds=3 (real, and may have a fraction)
 * sim_more_us=0     up to this much more work, at random
 * before_us=0       up to this much work, at random, between the input and the clock read
 * work=spin|sleep   whether work needs a core
 * input=0|1         each frame begins with XPending
 * slot=late|early   a slot in the queue is taken at the handover, or before the input
 * lock=none|draw|present  the input and the clock are read under a mutex, which the renderer
 *                   holds while it draws, or until it has presented
 * limiter=none|...  a main loop of port_loops.c, which has more arguments
 * render_limiter=none|fresh|own-last|deadline  the render thread spins after each present, and
 *                   counts from there
 * limit_at=end|before-present
 * extra_read=0|1    a library reads the clock once a frame, as SDL's event pump does
 * beside=0|1        the threads of port_beside.c run too
 * watcher=0|1       another thread keeps reading the clock, and tells if it ever goes back
 * switch_s=N        another thread takes the simulation over then, with the limiter then=NAME
 *
 * Each frame adds "real_ns dt_ns input_ns" to the file "sim". With no input, the last is the same
 * as the first. The program prints "name value" lines: the ids of its threads as they start, and
 * totals at the end. All of this uses raw_ns, so the shim sees only the reads that a game would
 * make. */
#include "port.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "arguments.h"
#include "raw.h"

#define WATCH_EVERY_NS 300000

static atomic_bool has_ended;

static struct {
    int64_t work_ns;
    int64_t more_work_ns;
    int64_t before_ns;
    bool work_sleeps;
    bool polls_input;
    bool reserves_early;
    bool limits_before_present;
    bool extra_read;
    bool beside;
    main_loop *first_loop;
    main_loop *second_loop;
} settings;

/* Only the thread that simulates touches this. */
static struct {
    int file;
    int64_t until_ns;
    int64_t frames;
    int64_t input_ns;
    bool holds_world;
    int64_t first_ns;
    int64_t last_ns;
    int64_t game_ns;
    int64_t least_dt_ns;
    int64_t most_dt_ns;
} sim = {.least_dt_ns = INT64_MAX, .most_dt_ns = INT64_MIN};

void report(const char *name, int64_t value)
{
    dprintf(STDOUT_FILENO, "%s %lld\n", name, (long long)value);
}

pthread_t thread_start(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, function, argument) != 0)
        abort();
    return thread;
}

bool still_playing(void)
{
    return raw_ns() < sim.until_ns;
}

void port_work(int64_t ns)
{
    if (settings.work_sleeps)
        raw_sleep_until(raw_ns() + ns);
    else
        raw_work(ns);
}

static int64_t random_up_to(int64_t ns)
{
    static unsigned short seed[3] = {1, 2, 3};
    return ns ? nrand48(seed) % ns : 0;
}

static void let_go_of_world(void)
{
    if (sim.holds_world)
        render_unlock_world();
    sim.holds_world = false;
}

/* The volatile keeps each level's stack frame. */
/* NOLINTNEXTLINE(misc-no-recursion) */
__attribute__((noinline)) static int64_t pump_events(int depth)
{
    volatile int64_t stamp_ns = depth ? pump_events(depth - 1) : seen_ns(CLOCK_MONOTONIC);
    return stamp_ns;
}

static void record_frame(int64_t dt_ns)
{
    sim.last_ns = raw_ns();
    dprintf(sim.file, "%lld %lld %lld\n", (long long)sim.last_ns, (long long)dt_ns,
            (long long)(sim.input_ns ? sim.input_ns : sim.last_ns));
    if (sim.frames++ == 0) {
        sim.first_ns = sim.last_ns;
        return;
    }
    sim.game_ns += dt_ns;
    sim.least_dt_ns = dt_ns < sim.least_dt_ns ? dt_ns : sim.least_dt_ns;
    sim.most_dt_ns = dt_ns > sim.most_dt_ns ? dt_ns : sim.most_dt_ns;
}

void frame_simulate(int64_t dt_ns)
{
    record_frame(dt_ns);
    let_go_of_world();
    if (settings.extra_read)
        pump_events(3);
    if (settings.beside)
        beside_run_jobs();
    port_work(settings.work_ns + random_up_to(settings.more_work_ns));
    if (!settings.limits_before_present)
        render_submit();
}

void frame_finish(void)
{
    if (settings.limits_before_present)
        render_submit();
    if (settings.reserves_early)
        render_reserve();
    render_lock_world();
    sim.holds_world = true;
    if (settings.polls_input) {
        screen_poll();
        sim.input_ns = raw_ns();
    }
    port_work(random_up_to(settings.before_ns));
}

static int64_t seconds_as_ns(const char *name, const char *fallback)
{
    return (int64_t)(strtod(text(name, fallback), NULL) * 1e9);
}

static void *play_level(void *unused)
{
    report("second_sim_tid", raw_call(SYS_gettid, 0, 0, 0));
    report("switch_ns", raw_ns());
    settings.second_loop();
    let_go_of_world();
    return NULL;
}

static void *play(void *unused)
{
    report("sim_tid", raw_call(SYS_gettid, 0, 0, 0));
    int64_t start_ns = raw_ns();
    int64_t end_ns = start_ns + seconds_as_ns("seconds", "3");
    int64_t switch_ns = start_ns + seconds_as_ns("switch_s", "1e9");
    sim.until_ns = switch_ns < end_ns ? switch_ns : end_ns;
    settings.first_loop();
    let_go_of_world();
    if (switch_ns < end_ns) {
        sim.until_ns = end_ns;
        pthread_join(thread_start(play_level, NULL), NULL);
    }
    render_stop();
    return NULL;
}

static void *watch_clock(void *unused)
{
    int64_t reads = 0;
    for (int64_t last_ns = 0; !has_ended; reads++) {
        int64_t now_ns = seen_ns(CLOCK_MONOTONIC);
        if (now_ns < last_ns)
            report("watcher_step_back_ns", last_ns - now_ns);
        last_ns = now_ns;
        raw_sleep_until(raw_ns() + WATCH_EVERY_NS);
    }
    report("watcher_reads", reads);
    return NULL;
}

static void run_threads(void)
{
    bool child_simulates = CHOICE("sim", "main", "child");
    bool threaded = render_set_up();
    if (child_simulates) {
        pthread_t child = thread_start(play, NULL);
        if (threaded)
            render_run(NULL);
        pthread_join(child, NULL);
    } else if (threaded) {
        pthread_t child = thread_start(render_run, NULL);
        play(NULL);
        pthread_join(child, NULL);
    } else {
        play(NULL);
    }
}

int main(int argc, char **argv)
{
    arguments_keep(argv);
    settings.work_ns = number("sim_us", 1000) * INT64_C(1000);
    settings.more_work_ns = number("sim_more_us", 0) * INT64_C(1000);
    settings.before_ns = number("before_us", 0) * INT64_C(1000);
    settings.work_sleeps = CHOICE("work", "spin", "sleep");
    settings.polls_input = CHOICE("input", "0", "1");
    settings.reserves_early = CHOICE("slot", "late", "early");
    settings.limits_before_present = CHOICE("limit_at", "end", "before-present");
    settings.extra_read = CHOICE("extra_read", "0", "1");
    settings.beside = CHOICE("beside", "0", "1");
    settings.first_loop = loop_find("limiter", "none");
    settings.second_loop = loop_find("then", text("limiter", "none"));
    loops_set_up();
    screen_open();
    sim.file = open("sim", O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (sim.file < 0) {
        perror("sim");
        return 1;
    }

    if (settings.beside)
        beside_start();
    bool watches = CHOICE("watcher", "0", "1");
    pthread_t watcher = watches ? thread_start(watch_clock, NULL) : 0;
    run_threads();
    has_ended = true;
    if (watches)
        pthread_join(watcher, NULL);
    if (settings.beside)
        beside_stop();

    report("frames", sim.frames);
    report("real_ns", sim.last_ns - sim.first_ns);
    report("game_ns", sim.game_ns);
    report("least_dt_ns", sim.least_dt_ns);
    report("most_dt_ns", sim.most_dt_ns);
    return 0;
}
