/* Sets the session up: reads the options, and joins or makes the launch's shared page. */
#pragma once

#include "shim/session/session.h"

void session_set_up(void);

/* Every hook calls this first, since a hook may run before our constructor. It allocates nothing,
 * waits for nobody and keeps errno. A thread that loses the race to set up sees the default
 * options. */
static inline void session_ensure(void)
{
    if (!atomic_load_explicit(&session.is_set_up, memory_order_acquire))
        session_set_up();
}

/* Names a page that this process has made to its children. Only a constructor may call this. */
void session_export_page(void);

/* The first frame calls this. It gives the process a shared page if it has none yet,
 * and allocates. */
void session_share(void);

/* The process is about to end. This is safe in a signal handler and after vfork. */
void session_end(void);

/* Changes the options to those of a process that is to be left alone. */
void session_leave_alone(struct options *options);

/* Turns off the options that need clock hooks, if the shim was loaded only as a Vulkan layer. */
void session_limit_to_layer(struct options *options);
