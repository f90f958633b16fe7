/* Tells whether a signal was sent to the launcher's whole process group, and so has reached the
 * game already, or to the launcher alone. Nothing in a signal says which. So a small listener
 * process stays in the group with its signals blocked, and is asked whether it got the same one. */
#pragma once

#include <stdbool.h>

/* Call group_signal_start with all signals blocked. */
void group_signal_start(void);
void group_signal_stop(void);

/* Call this from a signal handler that blocks the other signals. It returns false if there is no
 * listener. */
bool group_signal_arrived(int number);
