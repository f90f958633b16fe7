/* Games that do awkward things, on the fake GL. Each prints "name value" lines.
 *
 * stress windows N    One thread draws N windows.
 * stress threads N    N threads draw one window each.
 * stress side         A second window draws in every 25th frame.
 * stress pair         Two windows draw for ever.
 * stress replace 0|1  Every fifth frame has a new window: in place of the old one, or beside it.
 * stress first        It times the first frames of new windows.
 * stress no-files     It has no descriptor left at first.
 * stress no-threads   It cannot start a thread at first.
 * stress fork         Children of _Fork call alarm, while a thread sets timers.
 * stress unshare      It enters a user namespace with a timer running.
 * stress jump         It draws for ever, and its SIGTERM handler jumps back into its loop.
 * stress seeds 0|1    Two threads draw a random number, in either order. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "raw.h"

#define MS INT64_C(1000000)
#define FRAMES 100
#define SHOW(name, value) printf(name " %lld\n", (long long)(value))

static void (*swap)(void *display, unsigned long window);
static long count;

static void draw_for(int64_t span_ns)
{
    for (int64_t end_ns = raw_ns() + span_ns; raw_ns() < end_ns; count++)
        swap(NULL, 1);
}

static void run_windows(void)
{
    for (long i = 0; i < FRAMES * count; i++)
        swap(NULL, (unsigned long)(1 + i % count));
}

static void *draw_one(void *window)
{
    for (int i = 0; i < FRAMES; i++)
        swap(NULL, (unsigned long)window);
    return NULL;
}

static void run_threads(void)
{
    pthread_t threads[100];
    long started = 0;
    for (; started < count; started++)
        pthread_create(&threads[started], NULL, draw_one, (void *)(started + 1));
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

static void run_side(void)
{
    for (int i = 0; i < 2 * FRAMES; i++) {
        swap(NULL, 1);
        if (i % 25 == 0)
            swap(NULL, 2);
    }
}

static void run_pair(void)
{
    for (;;)
        swap(NULL, (unsigned long)(1 + count++ % 2));
}

static void run_replace(void)
{
    int64_t least_ns = INT64_MAX;
    int64_t most_ns = 0;
    int64_t last_ns = 0;
    for (unsigned long i = 0; i < FRAMES; i++) {
        int64_t dt_ns = seen_ns(CLOCK_MONOTONIC) - last_ns;
        last_ns += dt_ns;
        least_ns = i > 1 && dt_ns < least_ns ? dt_ns : least_ns;
        most_ns = i > 1 && dt_ns > most_ns ? dt_ns : most_ns;
        swap(NULL, count ? 1 : 1 + i / 5);
        seen_ns(CLOCK_MONOTONIC); /* An event pump reads the clock between presents. */
        if (count && i % 5 == 4)
            swap(NULL, i);
    }
    SHOW("least_dt_ns", least_ns);
    SHOW("most_dt_ns", most_ns);
}

static void run_first(void)
{
    int64_t start_ns = raw_ns();
    for (unsigned long window = 1; window <= 3; window++)
        swap(NULL, window);
    SHOW("took_ns", raw_ns() - start_ns);
}

static void draw_without(int resource, rlim_t amount)
{
    struct rlimit usual;
    getrlimit(resource, &usual);
    setrlimit(resource, &(struct rlimit){amount, usual.rlim_max});
    draw_for(500 * MS);
    setrlimit(resource, &usual);
    draw_for(300 * MS);
    SHOW("frames", count);
}

static void run_no_files(void)
{
    draw_without(RLIMIT_NOFILE, 3);
}

/* A thread's stack is too large to map. */
static void run_no_threads(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)1 << 30);
    pthread_setattr_default_np(&attributes);
    draw_without(RLIMIT_AS, (rlim_t)1 << 29);
}

static int start_timer(int timer)
{
    return timerfd_settime(timer, 0, &(struct itimerspec){{0, 10 * MS}, {0, 10 * MS}}, NULL);
}

static void *set_timers(void *unused)
{
    for (int timer = timerfd_create(CLOCK_MONOTONIC, 0); start_timer(timer) == 0;)
        continue;
    return NULL;
}

static void run_fork(void)
{
    pid_t (*bare_fork)(void) = dlsym(RTLD_DEFAULT, "_Fork");
    pthread_t thread;
    pthread_create(&thread, NULL, set_timers, NULL);
    for (int i = 0; i < 200; i++) {
        int status;
        if (bare_fork() == 0) {
            alarm(100);
            _exit(alarm(0) != 100);
        }
        count += wait(&status) > 0 && status == 0;
    }
    SHOW("children", count);
}

static void run_unshare(void)
{
    uint64_t ticks;
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    start_timer(timer);
    swap(NULL, 1);
    SHOW("result", unshare(CLONE_NEWUSER));
    swap(NULL, 1);
    SHOW("ticks", read(timer, &ticks, sizeof(ticks)) > 0);
}

static sigjmp_buf loop;

static void jump_back(int number)
{
    siglongjmp(loop, 1); /* NOLINT(bugprone-signal-handler,cert-sig30-c) */
}

static void run_jump(void)
{
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = jump_back}, NULL);
    if (sigsetjmp(loop, 1))
        dprintf(STDOUT_FILENO, "jumped\n");
    for (;;)
        swap(NULL, 1);
}

static void *draw_random(void *place)
{
    unsigned *value = place;
    raw_sleep_until(raw_ns() + *value * MS);
    return getrandom(value, sizeof(*value), 0) < 0 ? NULL : place;
}

static void run_seeds(void)
{
    unsigned values[2] = {count ? 100 : 0, count ? 0 : 100};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, draw_random, &values[i]);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    printf("values %u %u\n", values[0], values[1]);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } games[] = {{"windows", run_windows},   {"threads", run_threads},
                 {"side", run_side},         {"pair", run_pair},
                 {"replace", run_replace},   {"first", run_first},
                 {"no-files", run_no_files}, {"no-threads", run_no_threads},
                 {"fork", run_fork},         {"unshare", run_unshare},
                 {"jump", run_jump},         {"seeds", run_seeds}};
    swap = dlsym(dlopen("libfakegl.so", RTLD_NOW), "glXSwapBuffers");
    count = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    for (size_t i = 0; argc > 1 && i < sizeof(games) / sizeof(*games); i++) {
        if (strcmp(argv[1], games[i].name) == 0) {
            games[i].run();
            return 0;
        }
    }
    return 2;
}
