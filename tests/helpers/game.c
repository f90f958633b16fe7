/* A game on the fake GL, scripted by NAME=VALUE arguments. It prints "name value" lines.
 *
 * swap=FUNCTION   route=linked|plugin|dlsym|default, then optionally via=SomeGetProcAddress
 * frames=N  windows=N  threads=N  limiter=NAME  period_us=N  interval=FUNCTION
 * work_us=N (spent on the processor)  sleep_us=N (spent in a sleep that the shim cannot see)
 * midway=fork|fork-draw|load|closefds|idle|stall|nap|[worker-]spin|worker-nap|slow-poll
 *  chdir=DIR  each=job|nap|profile|timer  idler=1  signals=1  locale=1  end=HOW
 *  quits=handler|signalfd  heartbeat=sleep|timer  readers=N  clock=none
 *  oversleep_us=N (the limiter ends this much too late, once) */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arguments.h"
#include "limiters.h"
#include "raw.h"

void *linked_function(const char *name) __attribute__((weak));

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "game: %s failed\n", what);
        exit(3);
    }
}

/* By bare name, which works only while the loader sees this program as dlopen's caller. */
static void *open_library(const char *name, int scope)
{
    void *library = dlopen(name, RTLD_NOW | scope);
    require(library, name);
    return library;
}

static void *fetch_directly(const char *name)
{
    if (is("route", "linked"))
        return linked_function(name);
    if (is("route", "plugin")) {
        void *(*function)(const char *) =
            dlsym(open_library("libplugin.so", RTLD_LOCAL), "linked_function");
        return function(name);
    }
    if (is("route", "default")) {
        open_library("libfakegl.so", RTLD_GLOBAL);
        return dlsym(RTLD_DEFAULT, name);
    }
    return dlsym(open_library("libfakegl.so", RTLD_LOCAL), name);
}

static void *fetch(const char *name)
{
    void *(*look_up)(const char *) = text("via", NULL) ? fetch_directly(text("via", NULL)) : NULL;
    void *function = look_up ? look_up(name) : fetch_directly(name);
    require(function, name);
    return function;
}

static void *swap_function;
static const char *swap_name;

static void present(unsigned long window)
{
    static const int rect[] = {0, 0, 64, 64};
    errno = EDOM;
    if (strstr(swap_name, "OML")) {
        int64_t (*swap)(void *, unsigned long, int64_t, int64_t, int64_t) = swap_function;
        require(swap(NULL, window, INT64_C(1) << 40, 2, 1) == (INT64_C(1) << 40) + 3, swap_name);
    } else if (strstr(swap_name, "Damage")) {
        unsigned (*swap)(void *, unsigned long, const int *, int) = swap_function;
        require(swap(NULL, window, rect, 1), swap_name);
    } else if (swap_name[0] == 'e') {
        require(((unsigned (*)(void *, unsigned long))swap_function)(NULL, window), swap_name);
    } else {
        ((void (*)(void *, unsigned long))swap_function)(NULL, window);
    }
    require(errno == EDOM, "keeping errno");
}

static void set_interval(const char *name, int value)
{
    void *function = fetch(name);
    if (strstr(name, "EXT"))
        ((void (*)(void *, unsigned long, int))function)(NULL, 1, value);
    else if (name[0] == 'e')
        require(((unsigned (*)(void *, int))function)(NULL, value), name);
    else
        require(((int (*)(int))function)(value) == 0, name);
}

/* Each of these needs 50 ms to pass on the game's clock. */
static void *need_time(void *how)
{
    int64_t end_ns = seen_ns(CLOCK_MONOTONIC) + 50000000;
    while (seen_ns(CLOCK_MONOTONIC) < end_ns) {
        if (strstr(how, "nap"))
            usleep(5000);
        if (strstr(how, "slow-poll"))
            raw_work(5000000);
    }
    return NULL;
}

static void act_midway(void)
{
    int64_t start = raw_ns();
    if (is("midway", "fork") || is("midway", "fork-draw")) {
        pid_t child = fork();
        for (int i = 0; i < 7 && child == 0 && is("midway", "fork-draw"); i++)
            present(1);
        if (child == 0)
            exit(0);
        waitpid(child, NULL, 0);
    } else if (is("midway", "load")) {
        usleep(300000);
        for (int i = 0; i < 40; i++)
            usleep(10000);
        printf("load_ns %lld\n", (long long)(raw_ns() - start));
    } else if (is("midway", "closefds")) {
        usleep(300000);
        for (int fd = 3; fd < 100; fd++)
            close(fd);
        for (int i = 0; i < 8; i++)
            require(open("save.dat", O_WRONLY | O_CREAT, 0600) >= 0, "open");
    } else if (is("midway", "idle")) {
        usleep(2600000);
    } else if (is("midway", "stall")) {
        raw_work(1200000000);
    } else if (strstr(text("midway", ""), "worker-")) {
        pthread_t worker;
        pthread_create(&worker, NULL, need_time, (void *)text("midway", ""));
        pthread_join(worker, NULL);
    } else if (text("midway", NULL)) {
        need_time((void *)text("midway", ""));
    }
    if (text("interval", NULL))
        set_interval(text("interval", NULL), 3);
}

static void *nap(void *span_us)
{
    usleep((unsigned)(long)span_us);
    return NULL;
}

static void act_each_frame(void)
{
    static int timer;
    pthread_t worker;
    uint64_t count;
    if (is("each", "job") && pthread_create(&worker, NULL, nap, (void *)500) == 0)
        pthread_join(worker, NULL);
    if (is("each", "nap"))
        nap((void *)1000);
    for (int i = 0; is("each", "profile") && i < 300; i++) {
        seen_ns(CLOCK_MONOTONIC);
        raw_work(10000);
    }
    if (is("each", "timer") && !timer) {
        timer = timerfd_create(CLOCK_MONOTONIC, 0);
        timerfd_settime(timer, 0, &(struct itimerspec){{0, 20000000}, {0, 20000000}}, NULL);
    }
    if (timer)
        require(read(timer, &count, sizeof(count)) > 0, "read");
}

static volatile sig_atomic_t asked_to_quit;
static int quit_descriptor = -1;

static void note_quit(int signal_number)
{
    asked_to_quit = 1;
}

/* As SDL does, it quits only in its next frame. */
static void watch_for_quit(void)
{
    sigset_t quits;
    sigemptyset(&quits);
    sigaddset(&quits, SIGTERM);
    sigaddset(&quits, SIGINT);
    if (is("quits", "signalfd") && sigprocmask(SIG_BLOCK, &quits, NULL) == 0)
        quit_descriptor = signalfd(-1, &quits, SFD_NONBLOCK);
    signal(SIGTERM, note_quit);
    signal(SIGINT, note_quit);
}

static bool should_quit(void)
{
    struct signalfd_siginfo info;
    return asked_to_quit ||
           (quit_descriptor >= 0 && read(quit_descriptor, &info, sizeof(info)) > 0);
}

/* Adds the game's time to the file "heartbeat" every 10 ms of it. */
static void *beat(void *unused)
{
    int out = open("heartbeat", O_WRONLY | O_CREAT, 0600);
    int timer = is("heartbeat", "timer") ? timerfd_create(CLOCK_MONOTONIC, 0) : -1;
    if (timer >= 0)
        timerfd_settime(timer, 0, &(struct itimerspec){{0, 10000000}, {0, 10000000}}, NULL);
    for (uint64_t count; timer < 0 ? usleep(10000) == 0 : read(timer, &count, sizeof(count)) > 0;)
        dprintf(out, "%lld\n", (long long)seen_ns(CLOCK_MONOTONIC));
    return NULL;
}

static void *read_forever(void *unused)
{
    for (int64_t last_ns = 0, now_ns; (now_ns = seen_ns(CLOCK_MONOTONIC)) >= last_ns;)
        last_ns = now_ns;
    require(false, "time going forward");
    return NULL;
}

static void limit(const char *limiter, bool is_midway)
{
    limiter_hold(limiter, number("period_us", 33333) * 1000);
    if (is_midway && text("oversleep_us", NULL))
        raw_sleep_until(raw_ns() + number("oversleep_us", 0) * 1000);
}

static void *play(void *first_window)
{
    long frames = number("frames", 100);
    long windows = number("windows", 1);
    int64_t work_ns = number("work_us", 0) * 1000;
    int64_t sleep_ns = number("sleep_us", 0) * 1000;
    const char *limiter = text("limiter", NULL);
    int64_t real_ns = 0;
    int64_t game_ns = 0;
    int64_t last_ns = 0;
    int64_t least_dt_ns = INT64_MAX;
    int64_t most_dt_ns = 0;
    bool reads_clock = !is("clock", "none");
    for (long frame = 0; frame < frames && !should_quit(); frame++) {
        int64_t dt_ns = reads_clock ? seen_ns(CLOCK_MONOTONIC) - last_ns : 0;
        last_ns += dt_ns;
        least_dt_ns = frame > 1 && dt_ns < least_dt_ns ? dt_ns : least_dt_ns;
        most_dt_ns = frame > 1 && dt_ns > most_dt_ns ? dt_ns : most_dt_ns;
        if (frame == frames / 2) {
            act_midway();
            real_ns = raw_ns();
            game_ns = reads_clock ? seen_ns(CLOCK_MONOTONIC) : 0;
        }
        for (long window = 0; window < windows; window++) {
            raw_work(work_ns);
            if (sleep_ns)
                raw_sleep_until(raw_ns() + sleep_ns);
            present((unsigned long)first_window + (unsigned long)window);
        }
        if (text("each", NULL))
            act_each_frame();
        if (limiter)
            limit(limiter, frame == frames / 2);
    }
    printf("frames %ld\nleast_dt_ns %lld\nmost_dt_ns %lld\n", frames, (long long)least_dt_ns,
           (long long)most_dt_ns);
    printf("real_ns %lld\ngame_ns %lld\n", (long long)(raw_ns() - real_ns),
           (long long)(seen_ns(CLOCK_MONOTONIC) - game_ns));
    return NULL;
}

static void ignore(int signal_number)
{
}

static void end(void)
{
    fflush(stdout);
    if (is("end", "_exit"))
        _exit(0);
    if (is("end", "quick_exit"))
        quick_exit(0);
    if (is("end", "pthread_exit"))
        pthread_exit(NULL);
    if (is("end", "execl"))
        execl("/bin/sh", "sh", "-c", "exit $#", "sh", NULL);
    if (is("end", "execvp"))
        execvp("true", (char *[]){"true", NULL});
    if (is("end", "abort"))
        abort();
    if (is("end", "kill"))
        raise(SIGKILL);
}

int main(int argc, char **argv)
{
    arguments_keep(argv);
    if (number("locale", 0))
        require(setlocale(LC_ALL, "") && *localeconv()->decimal_point == ',', "setlocale");
    if (text("chdir", NULL))
        require(chdir(text("chdir", NULL)) == 0, "chdir");
    if (number("signals", 0)) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
        setitimer(ITIMER_REAL, &(struct itimerval){{0, 700}, {0, 700}}, NULL);
    }
    swap_name = text("swap", "glXSwapBuffers");
    swap_function = fetch(swap_name);
    if (text("interval", NULL))
        set_interval(text("interval", NULL), 1);

    pthread_t threads[8];
    if (text("quits", NULL))
        watch_for_quit();
    for (long i = 0; i < number("readers", 0); i++)
        pthread_create(&threads[0], NULL, read_forever, NULL);
    if (text("heartbeat", NULL))
        pthread_create(&threads[0], NULL, beat, NULL);
    if (number("idler", 0))
        pthread_create(&threads[0], NULL, nap, (void *)1000000000);
    long count = number("threads", 0);
    for (long i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, play, (void *)(1 + 100 * i));
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    if (count == 0)
        play((void *)1);
    end();
    return 0;
}
