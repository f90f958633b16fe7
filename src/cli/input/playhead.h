/* A playhead goes through a script's events, and says which are due in each frame. */
#pragma once

#include "cli/input/seat.h"

/* Input is due this much before its time. A recording uses that span to keep a frame's events in
 * order, and so its frames are longer than this. */
#define PLAYHEAD_SLACK_NS (500 * NS_PER_US)

/* It starts as all zero, but for the script. */
struct playhead {
    const struct input_script *script;
    /* A release is never due at the same time as its press, since a game that looks at the state of
     * its keys would miss both. */
    bool splits_taps;
    size_t next;
    size_t first_at_time; /* of the events that became due at `time_ns` */
    int64_t time_ns;
};

/* Returns the next event that is due at this time, or NULL. It stays the next one until
 * playhead_advance. */
const struct script_event *playhead_due(struct playhead *playhead, int64_t time_ns);

static inline void playhead_advance(struct playhead *playhead)
{
    playhead->next++;
}

/* Returns the time of the next event, or NS_FOREVER. */
int64_t playhead_next_ns(const struct playhead *playhead);

typedef bool playhead_test(const struct script_event *event);

/* Gives the game the events that are due, up to the first that `waits` accepts. That may be NULL.
 */
void playhead_play(struct playhead *playhead, struct seat *seat, int64_t time_ns,
                   playhead_test *waits);
