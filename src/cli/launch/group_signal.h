/* Tells a signal that was sent to our whole process group, and so has reached the game already,
 * from one sent to us alone. Nothing in the signal says which, so a small process in the group
 * notes what it receives. */
#ifndef TICKWARP_CLI_LAUNCH_GROUP_SIGNAL_H
#define TICKWARP_CLI_LAUNCH_GROUP_SIGNAL_H

#include <stdbool.h>

/* Call with all signals blocked. */
void group_signal_start(void);
void group_signal_stop(void);

/* For a signal handler that blocks the others. False if there is no witness. */
bool group_signal_arrived(int number);

#endif
