/* Judges whether a game is paced by its sound. Such a game's loop waits for the sound card, or asks
 * it for the time, over and over. Other games leave that to a thread of the mixer's. */
#pragma once

#include "base/units.h"

enum sound_pace {
    SOUND_UNKNOWN, /* There is nothing new to say after this frame. */
    SOUND_ABSENT,
    SOUND_PLAYS,
    SOUND_PACES,
};

struct sound_evidence {
    bool has_sound;
    uint32_t loop_calls; /* a running count of the loop's calls to a sound library */
};

/* It starts as all zero. */
struct sound_pace_judge {
    struct real_time start;
    struct real_time last_frame;
    uint32_t loop_calls;
    int frames;
    int sound_frames;
    enum sound_pace last_span;
};

/* Counts a frame. It gives a verdict at the end of a span that agrees with the span before. */
enum sound_pace sound_pace_frame(struct sound_pace_judge *judge, struct real_time now,
                                 struct sound_evidence evidence);
