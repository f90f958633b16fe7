/* The launcher's thread that shows notices, figures and a graph over the game. It has a connection
 * of its own, so that slow fonts never delay a hotkey. It makes that connection, and loads the
 * painter, only when there is something to show. */
#pragma once

#include "cli/control/games.h"
#include "options/options.h"

/* Returns the path of PAINTER_FILE as a new string, or NULL, having said why. */
typedef char *painter_locator(void);

/* The game and the options must stay valid until hud_stop. */
void hud_start(const struct game *game, const struct options *options,
               painter_locator *locate_painter);
void hud_stop(void);

/* Makes the thread look at the game now, and not at its next tick. */
void hud_wake(void);
