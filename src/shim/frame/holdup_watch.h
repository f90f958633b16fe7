/* Says, once, what holds the frame rate down if `uncap` does not lift it. The rules are in
 * time/holdup.h. */
#pragma once

#include "shim/frame/adapter.h"

/* A presenter calls this after each present. */
void holdup_watch_frame(const struct frame *frame, struct real_time now, bool was_paused);

/* A simulation thread that is apart calls this in each of its frames. */
void holdup_watch_note_sound(void);
