/* Running one program as if in our place: it gets our signals, and we end as it did. */
#ifndef TICKWARP_CLI_LAUNCH_CHILD_H
#define TICKWARP_CLI_LAUNCH_CHILD_H

#include "ipc/pause.h"

/* `output` becomes its stdout, unless it is -1. Returns 0, or says why the program cannot be run
 * and returns the exit status for that. */
int child_start(char *const *words, int output);

/* A paused game could not act on SIGTERM, SIGINT or SIGHUP, so those end this pause; NULL is none.
 */
void child_resume_on_quit(struct pause *pause);

/* Returns its status, as from waitpid. */
int child_wait(void);

#endif
