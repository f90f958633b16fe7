/* A queue of sound between a game and its device, which is played at any speed.
 *
 * The device keeps its own rate and buffer. The game adds frames to the tape, and an adapter plays
 * them off it into the device. The tape also turns the device's room and delay into the game's
 * frames. It reads no clock and takes no lock. A struct tape starts as all zero. */
#pragma once

#include "shim/audio/pcm.h"

/* Outside these speeds the tape moves in silence. */
#define TAPE_AUDIBLE_MIN 0.1
#define TAPE_AUDIBLE_MAX 8
/* The filter looks this far to each side, so the sound comes out this many frames late. */
#define TAPE_REACH (INT64_C(2) * TAPE_AUDIBLE_MAX)
#define TAPE_MARKS 32

struct tape_motion {
    double speed; /* It is 0 in a pause. */
    bool is_muted;
};

/* From the device's frame `played` on, the tape moved from `position` at `speed`. */
struct tape_mark {
    int64_t played;
    double position;
    double speed;
};

struct tape {
    struct pcm_format format;
    float *samples; /* They hold the game's frames from `first` up to `added`. */
    size_t capacity;
    int64_t first;
    int64_t added;
    double position; /* in the game's frames */
    int64_t played;  /* in the device's frames */
    struct tape_mark marks[TAPE_MARKS];
    unsigned mark_count;
    /* Sound fades in and out, so that a pause does not click. */
    float fade;
    float last[PCM_CHANNELS_MAX];
};

/* A device's buffer, in its own frames. */
struct tape_device {
    int64_t size;
    int64_t period;
    int64_t room;
};

/* Starts an empty tape, in place of any that was there. Returns false if the format is not valid.
 */
bool tape_open(struct tape *tape, struct pcm_format format);
void tape_close(struct tape *tape);

static inline bool tape_is_open(const struct tape *tape)
{
    return tape->format.type != PCM_UNKNOWN;
}

/* Adds `count` frames, from frame `from` of the planes on. Returns false if memory ran out. */
bool tape_add(struct tape *tape, void *const *planes, size_t from, size_t count);

/* Adds the silence that brings the last of the sound through the filter. */
void tape_finish(struct tape *tape);

/* Plays up to `count` of the device's frames into the planes, and returns how many it had. */
size_t tape_play(struct tape *tape, struct tape_motion motion, void *const *planes, size_t count);

/* Returns how many frames the game has to add before that many can be played. */
int64_t tape_lack(const struct tape *tape, double speed, int64_t count);

/* Returns how many of the game's frames are waiting to be played. */
int64_t tape_waiting(const struct tape *tape);

/* Returns how many frames the game may add. It is never more than the device's size. */
int64_t tape_room(const struct tape *tape, double speed, struct tape_device device);

/* Returns how many of the game's frames have been heard, if the device has `delay` still to play.
 */
double tape_heard(const struct tape *tape, double delay);

/* Forgets what has not been heard, as the device has. */
void tape_discard(struct tape *tape, double delay);
