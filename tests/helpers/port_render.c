/* The port's renderer, and the ways in which it and the simulation wait for each other. */
#include <linux/futex.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "arguments.h"
#include "port.h"
#include "raw.h"

void glXSwapBuffers(void *display, unsigned long window);

enum feed {
    FEED_NONE,
    FEED_COND,
    FEED_SEM,
    FEED_FUTEX,
    FEED_SPIN,
    FEED_POLL
};

/* A count that one thread raises and one other takes from. */
struct channel {
    enum feed feed;
    atomic_int count;
    pthread_mutex_t mutex;
    pthread_cond_t raised;
    sem_t semaphore;
};

static struct channel frames;
static struct channel free_slots;
static atomic_long submitted;
static long presented;
static int64_t draw_ns;
static bool reads_clock;

static void channel_set_up(struct channel *channel, enum feed feed, int count)
{
    channel->feed = feed;
    channel->count = count;
    pthread_mutex_init(&channel->mutex, NULL);
    pthread_cond_init(&channel->raised, NULL);
    sem_init(&channel->semaphore, 0, (unsigned)count);
}

static void channel_raise(struct channel *channel)
{
    channel->count++;
    if (channel->feed == FEED_COND) {
        pthread_mutex_lock(&channel->mutex);
        pthread_cond_signal(&channel->raised);
        pthread_mutex_unlock(&channel->mutex);
    } else if (channel->feed == FEED_SEM) {
        sem_post(&channel->semaphore);
    } else if (channel->feed == FEED_FUTEX) {
        syscall(CALL_FUTEX, &channel->count, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
    }
}

static void channel_take(struct channel *channel)
{
    if (channel->feed == FEED_COND) {
        pthread_mutex_lock(&channel->mutex);
        while (channel->count == 0)
            pthread_cond_wait(&channel->raised, &channel->mutex);
        pthread_mutex_unlock(&channel->mutex);
    }
    while (channel->feed == FEED_SEM && sem_wait(&channel->semaphore) != 0)
        continue;
    while (channel->count == 0) {
        if (channel->feed == FEED_FUTEX)
            syscall(CALL_FUTEX, &channel->count, FUTEX_WAIT_PRIVATE, 0, NULL, NULL, 0);
        else if (channel->feed == FEED_POLL)
            usleep(500);
        else
            sched_yield();
    }
    channel->count--;
}

static void draw(void)
{
    if (reads_clock)
        seen_ns(CLOCK_MONOTONIC);
    raw_work(draw_ns);
    glXSwapBuffers(NULL, 1);
    presented++;
}

bool render_set_up(void)
{
    enum feed feed = CHOICE("render", "none", "cond", "sem", "futex", "spin", "poll");
    channel_set_up(&frames, feed, 0);
    /* Only the render thread polls. A simulation that is ahead of it blocks. */
    channel_set_up(&free_slots, feed == FEED_POLL ? FEED_COND : feed,
                   1 + CHOICE("queue", "1", "2", "3"));
    draw_ns = number("draw_us", 1000) * INT64_C(1000);
    reads_clock = CHOICE("render_reads", "0", "1");
    return feed != FEED_NONE;
}

void *render_run(void *unused)
{
    report("render_tid", raw_call(SYS_gettid, 0, 0, 0));
    for (channel_take(&frames); presented < submitted; channel_take(&frames)) {
        draw();
        channel_raise(&free_slots);
    }
    return NULL;
}

void render_submit(void)
{
    if (frames.feed == FEED_NONE) {
        draw();
        return;
    }
    channel_take(&free_slots);
    submitted++;
    channel_raise(&frames);
}

/* The render thread ends when it is woken with nothing to draw. */
void render_stop(void)
{
    channel_raise(&frames);
}
