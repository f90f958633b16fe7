/* The calls that change a namespace. */
#pragma once

/* Makes the system call unshare or setns. If it fails for our threads' sake, it is made again
 * without them. */
long namespaces_call(long number, int first, int second);
