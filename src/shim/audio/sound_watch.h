/* Under `audio=real`, notices that a game's sound keeps it from following the speed, and says so.
 * It goes by a sound library's clock reads and waits, and touches no call of the game's. */
#pragma once

#include "base/units.h"
#include "options/options.h"

/* The presenting thread calls this for each frame, with the options in force. */
void sound_watch_frame(const struct options *options, struct real_time now);
