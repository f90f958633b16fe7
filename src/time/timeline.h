/* Game time as a never decreasing function of real time: a line whose slope is the speed, moved up
 * by warps, and kept under a ceiling when frames drive the clock.
 *
 * A timeline may live in memory shared between 32-bit and 64-bit processes. Reading takes no lock
 * and never waits for a writer, so it is safe in a signal handler, after fork, and when a writer
 * has died half way. */
#ifndef TICKWARP_TIME_TIMELINE_H
#define TICKWARP_TIME_TIMELINE_H

#include <stdatomic.h>
#include <stdbool.h>

#include "base/units.h"

#define SPEED_MIN 0.01
#define SPEED_MAX 100.0
#define RATE_ONE (UINT64_C(1) << 32)
#define NO_CEILING INT64_MAX

/* Clocks that have an epoch of their own. All of them advance with the one timeline. */
enum epoch {
    EPOCH_MONOTONIC,
    EPOCH_REALTIME,
    EPOCH_RAW,
    EPOCH_BOOTTIME,
    EPOCH_TAI,
    EPOCH_COUNT,
};

/* A line through (real_ns, game_ns), and the change of speed that ends it. */
struct timeline_segment {
    _Atomic int64_t real_ns;
    _Atomic int64_t game_ns;
    _Atomic uint64_t rate_before; /* a rate is a speed times RATE_ONE */
    _Atomic uint64_t rate;
    /* Negative until someone reads the timeline. Were the writer to choose the instant before
     * publishing it, readers would pass it at the old speed and then see time step back. */
    _Atomic int64_t change_ns;
};

struct timeline {
    _Atomic uint32_t bent;     /* 0 for as long as game time has always been real time */
    _Atomic uint32_t version;  /* its low bit picks the current segment */
    _Atomic uint32_t may_hold; /* set before there is any ceiling */
    /* The current segment, worked out, if quick_version is the version. */
    _Atomic uint32_t quick_version;
    _Atomic int64_t quick_change_ns;
    _Atomic int64_t quick_turn_ns;
    _Atomic uint64_t quick_rate;
    _Atomic int64_t offset_ns;
    _Atomic int64_t ceiling_ns; /* negative, like change_ns, for "wherever it is next read" */
    struct timeline_segment segments[2];
    _Atomic int64_t epoch_ns[EPOCH_COUNT]; /* each clock less CLOCK_MONOTONIC, when first bent */

    _Atomic int64_t locked_ns;      /* when a writer took its turn, or 0 */
    _Atomic int64_t frame_start_ns; /* in game time; 0 until frames drive the clock */
    _Atomic int64_t heard_ns;       /* the real time until which frames were known to be coming */
    _Atomic uint32_t frames;        /* these three are the stepper's too */
    _Atomic uint32_t relieved;
    _Atomic int32_t haste;
    uint32_t unused;
};

struct moment {
    struct real_time real;
    struct game_time game;
    double speed;
    int64_t held_ns; /* how much further game time would be but for the ceiling */
};

typedef struct real_time (*real_clock)(void);

void timeline_init(struct timeline *timeline);

/* Fixes each clock's distance from CLOCK_MONOTONIC. Must precede every other change. Of several
 * callers, the first counts. */
void timeline_bend(struct timeline *timeline, const int64_t epoch_ns[EPOCH_COUNT]);

/* Moves game time forward at once, as far as the ceiling lets it. Any thread may. */
void timeline_warp(struct timeline *timeline, int64_t by_ns);

/* Writers take turns. One that finds the turn taken tries for a moment and then gives up; a turn
 * that has lasted a second is taken to be a dead process's. The four below need the turn. */
bool timeline_lock(struct timeline *timeline, real_clock now);
void timeline_unlock(struct timeline *timeline);

void timeline_set_speed(struct timeline *timeline, double speed, real_clock now);

/* Puts a ceiling where game time is now, unless there is one. */
void timeline_stop(struct timeline *timeline, real_clock now);

/* The same, even if there is a higher one. */
void timeline_halt(struct timeline *timeline, real_clock now);

/* Lets game time go on from where it is, or from `floor` if that is later, up to `ceiling`. Never
 * lowers the ceiling. Time spent at the old one is not made up for. Returns the new game time. */
struct game_time timeline_allow(struct timeline *timeline, struct game_time floor,
                                struct game_time ceiling, real_clock now);

/* The real time in which `game_ns` pass: rounded up, saturated, and zero only if none is left. */
int64_t timeline_real_span(int64_t game_ns, double speed);

static inline bool timeline_speed_valid(double speed)
{
    return speed >= SPEED_MIN && speed <= SPEED_MAX;
}

static inline bool timeline_is_bent(const struct timeline *timeline)
{
    return atomic_load_explicit(&timeline->bent, memory_order_acquire);
}

/* In integers, which takes a third of the time that floating point does. */
static inline int64_t timeline_scale(int64_t span_ns, uint64_t rate)
{
#ifdef __SIZEOF_INT128__
    return (int64_t)((__uint128_t)(uint64_t)span_ns * rate >> 32);
#else
    uint64_t high = (uint64_t)span_ns >> 32;
    uint64_t low = (uint32_t)span_ns;
    return (int64_t)(high * rate + low * (rate >> 32) + (low * (uint32_t)rate >> 32));
#endif
}

struct moment timeline_read(struct timeline *timeline, real_clock now);

/* The same game time in half the instructions, for a timeline that never holds. Returns false if it
 * is being changed, or has come to hold. */
static inline bool timeline_read_quickly(const struct timeline *timeline, real_clock now,
                                         struct game_time *out)
{
    uint32_t version = timeline->quick_version;
    struct real_time real = now();
    out->ns = timeline->quick_turn_ns + timeline->offset_ns +
              timeline_scale(real.ns - timeline->quick_change_ns, timeline->quick_rate);
    return timeline->version == version && !timeline->may_hold;
}

#endif
