/* The one place that starts the shim, follows it through a fork, and ends it. */
#pragma once

/* The process ends without running destructors. This is safe in a signal handler and
 * after vfork. */
void lifecycle_exit_abruptly(void);
