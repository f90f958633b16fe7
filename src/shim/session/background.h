/* The shim's own threads. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct background {
    const char *name;
    /* It must clear `is_running` before it returns, and must return soon once
     * background_should_stop. */
    void (*run)(void);
    _Atomic bool is_running;
    _Atomic int64_t failed_ns; /* the real time at which its thread last failed to start */
};

/* Starts the job's thread, unless it is running. If that fails it says so, and a later call tries
 * again. It keeps errno.
 *
 * The thread is detached and keeps real time. It has every signal blocked, because the game's
 * signals are not for it, and its own (SIGPIPE and SIGXFSZ) must not end the game. */
void background_ensure(struct background *job);

/* Whether all of the game's threads have ended, so that ours must too for the process to exit. */
bool background_is_alone(void);

/* If the game has just one thread and we have others, this makes ours end, waits for that and
 * returns true. background_ensure starts them again. */
bool background_stop_all(void);
bool background_should_stop(void);

void background_after_fork(void);
