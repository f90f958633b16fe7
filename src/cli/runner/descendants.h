/* Tracks the processes that this one has started, and all that they have started. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* From now on, orphans are adopted, so that they still count. Children that exist already do
 * not. */
void descendants_track(void);

bool descendants_exist(void);

/* Whether any of them has mapped a file whose path contains `part`. */
bool descendants_have_mapped(const char *part);

/* Kills all of them except `spared`, which may be 0, and returns when they are dead. */
void descendants_kill(pid_t spared);

typedef bool process_test(pid_t pid);

/* Kills the descendants of a process that has died. Their parents no longer tell which they are, so
 * `is_orphan` must. Whatever those have started is killed too. */
void descendants_kill_orphans(process_test *is_orphan);
