/* A stand-in for a console port, on the fake GL. It takes NAME=VALUE arguments. The first value
 * in each list is the default.
 *
 * render=none|cond|sem|futex|spin|poll  how a render thread is fed, if there is one
 * queue=1|2|3       how many frames may be handed over and not yet presented
 * sim=main|child    whether the process's first thread simulates
 * render_reads=0|1  the renderer reads the clock once a frame too
 * sim_us=1000  draw_us=1000  period_us=33333  seconds=3 (real, and may have a fraction)
 * limiter=none|...  a main loop of port_loops.c, which has more arguments
 * limit_at=end|before-present
 * extra_read=0|1    a library reads the clock once a frame, as SDL's event pump does
 * beside=0|1        the threads of port_beside.c run too
 * switch_s=N        another thread takes the simulation over then, with the limiter then=NAME
 *
 * Each frame adds "real_ns dt_ns" to the file "sim". The program prints "name value" lines: the
 * ids of its threads as they start, and totals at the end. All of this uses raw_ns, so the shim
 * sees only the reads that a game would make. */
#include "port.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "arguments.h"
#include "raw.h"

static struct {
    int64_t work_ns;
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
    dprintf(sim.file, "%lld %lld\n", (long long)sim.last_ns, (long long)dt_ns);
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
    if (settings.extra_read)
        pump_events(3);
    if (settings.beside)
        beside_run_jobs();
    raw_work(settings.work_ns);
    if (!settings.limits_before_present)
        render_submit();
}

void frame_finish(void)
{
    if (settings.limits_before_present)
        render_submit();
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
    if (switch_ns < end_ns) {
        sim.until_ns = end_ns;
        pthread_join(thread_start(play_level, NULL), NULL);
    }
    render_stop();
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
    settings.limits_before_present = CHOICE("limit_at", "end", "before-present");
    settings.extra_read = CHOICE("extra_read", "0", "1");
    settings.beside = CHOICE("beside", "0", "1");
    settings.first_loop = loop_find("limiter", "none");
    settings.second_loop = loop_find("then", text("limiter", "none"));
    loops_set_up();
    sim.file = open("sim", O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (sim.file < 0) {
        perror("sim");
        return 1;
    }

    if (settings.beside)
        beside_start();
    run_threads();
    if (settings.beside)
        beside_stop();

    report("frames", sim.frames);
    report("real_ns", sim.last_ns - sim.first_ns);
    report("game_ns", sim.game_ns);
    report("least_dt_ns", sim.least_dt_ns);
    report("most_dt_ns", sim.most_dt_ns);
    return 0;
}
