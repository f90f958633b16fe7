/* One run's frames, as read from any tool's log. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What decided a frame's length. */
enum bottleneck {
    BOTTLENECK_GAME,
    BOTTLENECK_SWAP,
    BOTTLENECK_CAP,
    BOTTLENECK_PAUSE,
    BOTTLENECK_COUNT,
};

/* Whether a frame has an animation error, or why not. */
enum animation {
    ANIMATION_NONE, /* The log gives none, or the frame is a first one, paused, or at a new speed.
                     */
    ANIMATION_KNOWN,
    ANIMATION_COPIED, /* Its game_dt only repeats its frame time. */
    ANIMATION_BENT,   /* The game's clock did not keep to its speed. */
    ANIMATION_COUNT,
};

/* The flags in struct frames say which fields besides `ms` are in use. */
struct frame {
    double ms;
    float step_ms; /* the time since the row before, by the log's own clock */
    union {
        float mean_fps; /* in a sampled log: the mean rate over that step, or NAN */
        float game_ms;  /* in tickwarp's log: the frame's length on the game's clock */
        float elapsed;  /* in any other log: what its clock showed, in the clock's unit */
    };
    float game_error_ms; /* game_ms less `ms` times the speed, or PresentMon's animation error */
    enum bottleneck bottleneck : 3;
    enum animation animation : 3;
    unsigned line : 26; /* in the log */
};

struct frames {
    struct frame *list;
    size_t count;
    double start_s; /* when the first frame began */
    bool has_steps; /* if false, each frame begins where the one before it ends */
    bool has_mean_fps;
    bool has_parts; /* game_ms, game_error_ms and bottleneck, from tickwarp's own columns */
};

static inline double frames_step_ms(const struct frames *frames, size_t i)
{
    return frames->has_steps ? frames->list[i].step_ms : frames->list[i].ms;
}

/* A frame whose time includes a pause says nothing about how the game runs. */
static inline bool frame_is_paused(const struct frame *frame)
{
    return frame->bottleneck == BOTTLENECK_PAUSE;
}

size_t frames_count_unpaused(const struct frames *frames);

/* The time from the start of the first frame to the end of the last. */
double frames_span_ms(const struct frames *frames);

/* The frames that end after `from_s` and no later than `to_s`. The result shares their list. */
struct frames frames_between(const struct frames *frames, double from_s, double to_s);

/* How a log's rows cover the time on its own clock. */
enum coverage {
    COVERAGE_WHOLE,
    COVERAGE_SAMPLED,     /* there is a row only now and then */
    COVERAGE_GAPS,        /* there is a row for every frame, but some stretches are missing */
    COVERAGE_OVERLAPPING, /* the frames add up to more than the time, as with several windows */
};

/* Uses every step_ms but the first. */
enum coverage frames_coverage(const struct frames *frames);

/* One row of tickwarp's log, in the units that docs/log.md gives. */
struct frame_parts {
    double frametime;
    double game_dt;
    double work;
    double wait;
    double swap;
    double cap;
    double speed;
    double paused; /* NAN if the log does not say */
};

/* `previous_cap` is the cap of the frame before, under which this one may have waited. */
enum bottleneck frame_bottleneck(const struct frame_parts *parts, double previous_cap);
