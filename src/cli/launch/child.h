/* Runs one program as a child, and passes the launcher's signals on to it. */
#pragma once

#include "ipc/pause.h"

/* `output` becomes the child's stdout, unless it is -1. Returns 0, or says why the program cannot
 * be run and returns the exit status for that. */
int child_start(char *const *words, int output);

/* Makes SIGTERM, SIGINT and SIGHUP end this pause, because a paused game could not act on them.
 * NULL turns that off. */
void child_resume_on_quit(struct pause *pause);

/* Waits for the child to end, and returns its status as waitpid gives it. */
int child_wait(void);
