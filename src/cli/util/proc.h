/* Reads about other processes in /proc. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Returns the pid of every process, and then 0, in a new array. */
pid_t *proc_list(void);

/* Returns a file of /proc/PID as a new string, which is empty if it cannot be read. `size` may be
 * NULL. */
char *proc_read(pid_t pid, const char *file, size_t *size);

/* Returns a variable that a process started with, as a new string, or NULL. */
char *proc_variable(pid_t pid, const char *name);

/* Whether a process has a file open whose path starts in this way. */
bool proc_has_open(pid_t pid, const char *start);
