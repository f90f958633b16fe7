/* What the kernel tells about the threads of this and other processes. Without /proc, every thread
 * seems to be blocked. Everything here keeps errno, and allocates nothing. */
#pragma once

#include "time/watch.h"

struct thread_state scheduler_look(int32_t thread);

bool scheduler_is_napping(int32_t thread);

/* Returns a thread that can run and is not to be ignored, or 0. It looks in the process of
 * `thread`, and then at the servers that this process is connected to. */
int32_t scheduler_find_helper(int32_t thread, bool (*is_ignored)(int32_t thread));
