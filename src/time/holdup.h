/* Works out what holds a game's frame rate down although it is uncapped. */
#pragma once

#include "base/units.h"

enum holdup {
    HOLDUP_NONE,
    HOLDUP_LIMITER,
    HOLDUP_VSYNC,
    HOLDUP_GPU,
    HOLDUP_CPU,
    HOLDUP_SOUND,
    HOLDUP_UNSEEN, /* The game is idle, in a wait that has no timeout or that no hook sees. */
};

/* Where the real time of a few seconds went. */
struct holdup_evidence {
    int64_t span_ns;
    int64_t frames;
    int64_t lifted_frames; /* In these the game's limiter was beaten. */
    int64_t sound_frames;  /* In these the game's loop called a sound library. */
    int64_t lost_ns;       /* in a limiter that was not beaten */
    int64_t swap_ns;
    int64_t thread_cpu_ns; /* of the presenter or the simulation thread, whichever used more */
    int64_t process_cpu_ns;
    double cap;     /* 0 if there is none */
    double refresh; /* 0 if it is not known */
    bool wants_vsync;
};

enum holdup holdup_find(const struct holdup_evidence *evidence);

static inline double holdup_fps(const struct holdup_evidence *evidence)
{
    return (double)evidence->frames * NS_PER_S / (double)evidence->span_ns;
}
