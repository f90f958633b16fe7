/* A GLX game at 30 FPS whose world is moved on by a worker, which sleeps between its turns.
 * Usage: slow-worker [chore=none|work|nap|thread|server]
 *
 * The chore takes real time in each turn. The worker does it itself, sleeps through it unseen, or
 * is blocked while another thread or another process does it. The file $TICKER_TRACE gets each
 * frame's real time, game time and count of turns. */
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "arguments.h"
#include "demo/window.h"
#include "raw.h"

#define FRAME_US 33333
#define TURN_US 400000
#define OWN_CHORE_NS 200000000
#define OTHERS_CHORE_NS 120000000

static atomic_int turns;
static int server;

static void *help(void *unused)
{
    raw_work(OTHERS_CHORE_NS);
    return NULL;
}

static _Noreturn void serve(int listener)
{
    listen(listener, 1);
    int client = accept(listener, NULL, NULL);
    for (char byte; read(client, &byte, 1) == 1;) {
        help(NULL);
        send(client, &byte, 1, MSG_NOSIGNAL);
    }
    _exit(0);
}

/* The kernel picks a name for the socket. Its peer is the process that listens. */
static void start_server(void)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    socklen_t size = sizeof(address);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(listener, (struct sockaddr *)&address, sizeof(sa_family_t)) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0)
        abort();
    if (fork() == 0)
        serve(listener);
    server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    while (connect(server, (struct sockaddr *)&address, size) != 0)
        raw_sleep_until(raw_ns() + 1000000);
}

static void do_chore(void)
{
    pthread_t helper;
    char byte = 0;
    if (is("chore", "work"))
        raw_work(OWN_CHORE_NS);
    if (is("chore", "nap"))
        raw_sleep_until(raw_ns() + OWN_CHORE_NS);
    if (is("chore", "thread") && pthread_create(&helper, NULL, help, NULL) == 0)
        pthread_join(helper, NULL);
    if (is("chore", "server") && (write(server, &byte, 1) != 1 || read(server, &byte, 1) != 1))
        abort();
}

static void *work(void *unused)
{
    for (;; turns++) {
        usleep(TURN_US);
        do_chore();
    }
    return NULL;
}

int main(int argc, char **argv)
{
    struct demo_window window;
    pthread_t worker;
    arguments_keep(argv);
    if (is("chore", "server"))
        start_server();
    FILE *trace = getenv("TICKER_TRACE") ? fopen(getenv("TICKER_TRACE"), "ae") : NULL;
    if (!trace || window_open(&window, "slow-worker", 96, 72))
        return 1;
    for (int frame = 0;; frame++) {
        int64_t now_ns = seen_ns(CLOCK_MONOTONIC);
        double x = 0.7 * sin((double)now_ns / 1e9);
        glClear(GL_COLOR_BUFFER_BIT);
        glRectd(x - 0.2, -0.5, x + 0.2, 0.1 * (turns % 8));
        window_present(&window);
        fprintf(trace, "%lld %lld %d\n", (long long)raw_ns(), (long long)now_ns, turns);
        fflush(trace);
        /* The clock is about to move, and the worker has had no time to start. */
        if (frame == 0)
            pthread_create(&worker, NULL, work, NULL);
        usleep(FRAME_US);
    }
}
