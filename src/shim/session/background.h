/* Threads of our own. */
#ifndef TICKWARP_SHIM_SESSION_BACKGROUND_H
#define TICKWARP_SHIM_SESSION_BACKGROUND_H

#include <stdbool.h>

struct background {
    const char *name;
    void (*run)(void);
};

/* The thread is detached, keeps real time, and has every signal blocked: the game's are not for it,
 * and its own (SIGPIPE, SIGXFSZ) not for the game. Says so if it cannot be started. */
void background_start(const struct background *job);

/* Whether all of the game's threads have ended, so that ours must too for the process to exit. */
bool background_is_alone(void);

#endif
