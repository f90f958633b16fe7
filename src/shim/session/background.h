/* The shim's own threads. */
#ifndef TICKWARP_SHIM_SESSION_BACKGROUND_H
#define TICKWARP_SHIM_SESSION_BACKGROUND_H

#include <stdbool.h>

struct background {
    const char *name;
    void (*run)(void);
};

/* Starts a detached thread that keeps real time. It has every signal blocked, because the game's
 * signals are not for it, and its own (SIGPIPE and SIGXFSZ) must not end the game. A failure is
 * reported. */
void background_start(const struct background *job);

/* Whether all of the game's threads have ended, so that ours must too for the process to exit. */
bool background_is_alone(void);

void background_after_fork(void);

#endif
