/* The one place that starts the shim, follows it through a fork, and ends it. */
#ifndef TICKWARP_SHIM_LIFECYCLE_H
#define TICKWARP_SHIM_LIFECYCLE_H

/* The process ends without running destructors. This is safe in a signal handler and after vfork.
 */
void lifecycle_exit_abruptly(void);

#endif
