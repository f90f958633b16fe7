/* A thread that works beside the launcher's main one, and takes no signals. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* All zero is a worker that is not running. */
struct worker {
    pthread_t thread;
    int wake;
    atomic_bool is_running;
};

/* Returns false if the thread cannot be started. */
bool worker_start(struct worker *worker, void *(*run)(void *unused));

/* The thread calls this between its rounds. It waits until `fd` can be read, unless that is -1, or
 * until it is woken or the time is up. Returns false when the thread is to end. */
bool worker_wait(struct worker *worker, int fd, int timeout_ms);

void worker_wake(struct worker *worker);
void worker_stop(struct worker *worker);
