/* Under `audio=real`, notices that a game's sound keeps it from following the speed, and says so.
 * It goes by a sound library's clock reads and waits, and touches no call of the game's. */
#pragma once

#include "base/units.h"
#include "options/options.h"

/* The presenting thread calls this for each frame, with the options in force. */
void sound_watch_frame(const struct options *options, struct real_time now);

/* What the calling thread and its process had done by some moment. All zero is no moment. */
struct sound_mark {
    uint32_t calls; /* by a sound library, in the game's loop */
    long blocks;
    int64_t idle_ns;
};

/* Under the probe's clock a game's own waits take no time, so these can show a wait for sound. The
 * same thread calls both. */
struct sound_mark sound_watch_mark(void);
bool sound_watch_has_waited(struct sound_mark since);
