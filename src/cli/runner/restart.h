/* Starts every run of a game in the same process, so that one which seeds its random numbers from
 * its pid plays the same scene each time, and no pid has to be faked.
 *
 * At the end of a run the shim makes that process run the command again, which stops itself. When
 * it is continued it becomes the game once more. It finds what it needs in the probe's /proc. */
#ifndef TICKWARP_CLI_RUNNER_RESTART_H
#define TICKWARP_CLI_RUNNER_RESTART_H

#include <stdbool.h>
#include <sys/types.h>

/* Notes the words and the environment as they are now. Returns a descriptor of the file to which
 * the game's output goes, or -1 with errno set. */
int restart_prepare(char *const *words);

/* Starts a first run, in a session of its own. Returns as fork does. */
pid_t restart_spawn(void);

/* The command, when it is run under FILM_RESTART_NAME. */
_Noreturn void restart_main(void);

#endif
