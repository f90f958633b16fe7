#include "channel.h"

#include <linux/futex.h>
#include <sched.h>
#include <unistd.h>

#include "arguments.h"
#include "raw.h"

enum feed feed_chosen(void)
{
    return CHOICE("render", "none", "cond", "sem", "futex", "spin", "poll");
}

void channel_set_up(struct channel *channel, enum feed feed, int count)
{
    channel->feed = feed;
    channel->count = count;
    pthread_mutex_init(&channel->mutex, NULL);
    pthread_cond_init(&channel->raised, NULL);
    sem_init(&channel->semaphore, 0, (unsigned)count);
}

void channel_raise(struct channel *channel)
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

void channel_take(struct channel *channel)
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
