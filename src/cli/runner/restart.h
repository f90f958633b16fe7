/* Starts every run of a game in the same process, so that a game which seeds its random numbers
 * from its pid plays the same scene each time, and no pid has to be faked. At the end of a run, the
 * shim makes that process exec this command, which stops itself. When the probe continues it, it
 * execs the game once more. It finds the game's command line and output file through the probe's
 * /proc/PID/fd. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Saves the words, and the environment as it is now. Returns a descriptor of the file to which the
 * game's output goes, or -1 with errno set. */
int restart_prepare(char *const *words);

/* Starts the first run, in a session of its own. Returns its pid, or -1. */
pid_t restart_spawn(void);

/* This takes the place of main when the command is run under FILM_RESTART_NAME. */
_Noreturn void restart_main(void);
