/* Many games only note SIGTERM or Ctrl-C in a handler, and quit in their next frame. While one is
 * paused, this ends the pause when such a signal comes, on whichever thread. */
#ifndef TICKWARP_SHIM_CONTROL_QUIT_WATCH_H
#define TICKWARP_SHIM_CONTROL_QUIT_WATCH_H

#include <stdbool.h>

/* Returns false if another thread is watching. Otherwise the other two are for this thread. */
bool quit_watch_begin(void);

/* For games that block those signals and read them from a descriptor. */
void quit_watch_look(void);

/* Leaves the game's handlers as it had them. */
void quit_watch_end(void);

#endif
