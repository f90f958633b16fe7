/* A process that cleans up if the probe is killed. The kernel ends only the probe's own child with
 * it, and not a game that the child has started. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* The names are those of the probe's two files in /dev/shm. Returns false, with errno set, on
 * failure. */
bool watchdog_start(const char *page_name, const char *film_name);

/* Tells the watchdog the session in which the game now runs. */
void watchdog_note_session(pid_t session);

/* Ends the watchdog, if there is one, and leaves the cleaning up to the caller. */
void watchdog_stop(void);
