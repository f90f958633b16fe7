/* A game with no races or leaks of its own, so that whatever a sanitizer reports is the shim's
 * doing.
 *
 * Three threads draw a window each on the fake GL, and wait in a different way after every frame.
 * With the argument "race" or "overflow" it makes that mistake, which the sanitizer must still
 * find. */
#include <dlfcn.h>
#include <poll.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define THREADS 3
#define FRAMES 60

static void (*swap)(void *display, unsigned long window);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int frames;
static int timer;
static volatile int unguarded;
static const char *mistake;

static void wait_somehow(int frame)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec = deadline.tv_nsec < 999000000 ? deadline.tv_nsec + 1000000 : 999999999;
    pthread_mutex_lock(&lock);
    frames++;
    pthread_cond_broadcast(&changed);
    if (frame % 4 == 0)
        pthread_cond_timedwait(&changed, &lock, &deadline);
    pthread_mutex_unlock(&lock);
    if (frame % 4 == 1)
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    if (frame % 4 == 2)
        poll(NULL, 0, 1);
    if (frame % 4 == 3)
        timerfd_settime(timer, 0, &(struct itimerspec){{0, 5000000}, {0, 5000000}}, NULL);
}

static void *draw(void *window)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        swap(NULL, (uintptr_t)window);
        if (strcmp(mistake, "race") == 0)
            unguarded++;
        wait_somehow(frame);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    mistake = argc > 1 ? argv[1] : "";
    swap = dlsym(dlopen("libfakegl.so", RTLD_NOW), "glXSwapBuffers");
    timer = timerfd_create(CLOCK_MONOTONIC, 0);
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, draw, (void *)(i + 1));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);

    if (fork() == 0)
        _exit(0);
    wait(NULL);
    char *block = malloc((size_t)argc);
    ((volatile char *)block)[strcmp(mistake, "overflow") == 0 ? argc : 0] = 0;
    free(block);
    return frames == THREADS * FRAMES ? 0 : 1;
}
