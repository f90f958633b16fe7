/* A thread that draws several windows presents them in turn. One pass over them is a round, and it
 * is the round that counts as the thread's frame. The window that comes up a second time leads the
 * next round. */
#pragma once

#include "shim/frame/surface.h"

/* This thread is about to present to the window. Returns whether the window leads its round. */
bool round_join(struct surface *surface);

/* Whether this thread's current or previous round had more than one window. */
bool round_has_several(void);
