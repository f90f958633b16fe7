/* Many games only note SIGTERM or Ctrl-C in a handler, and quit in their next frame. While one is
 * paused, this ends the pause when such a signal comes, on whichever thread. */
#pragma once

#include <stdbool.h>

/* Returns false if another thread is watching. Otherwise the other two are for this thread. */
bool quit_signals_watch(void);

/* Looks for such a signal among those pending, as a game may block them and read them from a
 * descriptor. */
void quit_signals_poll(void);

/* Leaves the game's handlers as it had them. */
void quit_signals_unwatch(void);
