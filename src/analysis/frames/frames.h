/* One run's frames, as read from any tool's log. */
#ifndef TICKWARP_ANALYSIS_FRAMES_FRAMES_H
#define TICKWARP_ANALYSIS_FRAMES_FRAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What decided a frame's length. */
enum holder {
    HOLDER_GAME,
    HOLDER_SWAP,
    HOLDER_CAP,
    HOLDER_PAUSE,
    HOLDER_COUNT,
};

/* Arrays of `count`. All but the first may be NULL. */
struct frames {
    size_t count;
    double *ms;
    float *step_ms; /* from the row before, where that is not the frame's own time */
    float *fps; /* the mean rate since then, where `ms` is only the longest frame of that time */
    /* From tickwarp's own columns. */
    float *game_ms;
    float *stray_ms;
    uint8_t *holders;
};

static inline double frames_step_ms(const struct frames *frames, size_t i)
{
    return frames->step_ms ? frames->step_ms[i] : frames->ms[i];
}

/* The frames that end after `from_s` and by `to_s`, in the same arrays. `first` is where they
 * begin, and `start_s` when. */
struct excerpt {
    struct frames frames;
    size_t first;
    double start_s;
};

struct excerpt frames_trim(const struct frames *frames, double from_s, double to_s);

/* How a log's own clock goes with its frame times. */
enum coverage {
    COVERAGE_WHOLE,
    COVERAGE_SAMPLED,     /* a row now and then */
    COVERAGE_GAPS,        /* every frame, but for some stretches */
    COVERAGE_OVERLAPPING, /* more frame time than time: several windows */
};

/* Needs `step_ms`, with the first step unknown. */
enum coverage frames_coverage(const struct frames *frames);

/* One of tickwarp's rows, in ms and frames a second. */
struct frame_parts {
    double frametime;
    double game_dt;
    double work;
    double wait;
    double swap;
    double cap;
    double speed;
};

enum holder frames_holder(const struct frame_parts *row, double cap_before);

#endif
