/* Runs one program as a child, and passes the launcher's signals on to it. */
#pragma once

#include <sys/types.h>

#include "ipc/pause.h"

/* `output` becomes the child's stdout, unless it is -1. Returns 0, or says why the program cannot
 * be run and returns the exit status for that. */
int child_start(char *const *words, int output);

/* Makes SIGTERM, SIGINT and SIGHUP end this pause, because a paused game could not act on them.
 * NULL turns that off. */
void child_resume_on_quit(struct pause *pause);

/* Whether one of those three signals has come. */
bool child_was_asked_to_quit(void);

/* Sends the child a signal. Returns its pid, or 0 if it has ended. */
pid_t child_signal(int number);

/* Waits for the child to end, and returns its status as waitpid gives it. */
int child_wait(void);
