/* The one path that every present takes: vsync, the cap, a pause, the clock mode, statistics and
 * the log. */
#pragma once

#include "shim/frame/adapter.h"

/* An adapter calls these just before and after the real present. Both keep errno. A present inside
 * another one, as when OpenGL runs on Vulkan, passes through untouched. */
void frame_begin(struct frame *frame);
void frame_end(struct frame *frame);
