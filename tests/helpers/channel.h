/* The ways in which a game's renderer and its simulation wait for each other. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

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

/* Returns the way that the argument "render" names. */
enum feed feed_chosen(void);

void channel_set_up(struct channel *channel, enum feed feed, int count);
void channel_raise(struct channel *channel);
void channel_take(struct channel *channel);
