/* The timeline gives game time as a function of real time that never decreases. It is a line whose
 * slope is the speed. A warp moves the line up, and a ceiling stops game time until it is raised.
 *
 * A timeline may live in memory that 32-bit and 64-bit processes share. Reading it takes no lock
 * and never waits for a writer, so it is safe in a signal handler, after fork, and when a writer
 * has died half way. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/units.h"

#define SPEED_MIN 0.01
#define SPEED_MAX 100.0
/* A rate is a speed as a fixed-point number, in which this stands for 1. */
#define RATE_ONE (UINT64_C(1) << 32)
#define NO_CEILING INT64_MAX

/* Each of these clocks counts from an epoch of its own, and all advance with the one timeline. */
enum epoch {
    EPOCH_MONOTONIC,
    EPOCH_REALTIME,
    EPOCH_RAW,
    EPOCH_BOOTTIME,
    EPOCH_TAI,
    EPOCH_COUNT,
};

/* Game time went through (real_ns, game_ns) at `rate_before`, and changes to `rate`
 * at `change_ns`. */
struct timeline_segment {
    _Atomic int64_t real_ns;
    _Atomic int64_t game_ns;
    _Atomic uint64_t rate_before;
    _Atomic uint64_t rate;
    /* The writer leaves this negative, and the first reader sets it to the present. If the writer
     * chose the instant before it published the segment, readers could pass that instant at the old
     * speed, and would then see time step back. */
    _Atomic int64_t change_ns;
};

/* The part of the timeline that belongs to time/stepper.h. */
struct timeline_steps {
    _Atomic int64_t frame_start_ns; /* a game time, or 0 unless frames drive the clock */
    _Atomic int64_t
        expected_until_ns; /* the real time until which frames were known to be coming */
    _Atomic uint32_t frames;
    _Atomic uint32_t was_forced;      /* Another thread made the clock move during this frame. */
    _Atomic int32_t timeout_halvings; /* It shortens the wait for a frame before that is done. */
    /* These belong to time/even.h. */
    _Atomic uint32_t even_may_lag;  /* `max-dt` is set too. */
    _Atomic int64_t even_period_ns; /* in game time, or 0 unless the clock is to keep up */
    _Atomic int64_t even_offset_ns; /* what the timeline's offset would be without the steps */
};

struct timeline {
    _Atomic uint32_t bent;    /* It is 0 for as long as game time has always been real time. */
    _Atomic uint32_t version; /* The current segment is segments[version % 2]. */
    _Atomic int64_t offset_ns;
    _Atomic int64_t ceiling_ns; /* If it is negative, the first reader sets it, like change_ns. */
    struct timeline_segment segments[2];
    _Atomic int64_t epoch_ns[EPOCH_COUNT]; /* each clock's lead over CLOCK_MONOTONIC */
    _Atomic int64_t locked_ns;             /* when a writer took the lock, or 0 */
    struct timeline_steps steps;
};

/* One reading of both clocks. */
struct moment {
    struct real_time real;
    struct game_time game;
    double speed;
    int64_t withheld_ns; /* how much later game time would be without the ceiling */
};

typedef struct real_time (*real_clock)(void);

#define EPOCH_UNSET INT64_MIN

/* On a new timeline, game time is real time. */
#define TIMELINE_INITIAL                                                                           \
    {                                                                                              \
        .ceiling_ns = NO_CEILING, .segments[0] = {.rate_before = RATE_ONE, .rate = RATE_ONE},      \
        .epoch_ns = {                                                                              \
            EPOCH_UNSET,                                                                           \
            EPOCH_UNSET,                                                                           \
            EPOCH_UNSET,                                                                           \
            EPOCH_UNSET,                                                                           \
            EPOCH_UNSET                                                                            \
        }                                                                                          \
    }

void timeline_init(struct timeline *timeline);

/* A timeline is bent once game time may differ from real time. This fixes each clock's epoch, and
 * must come before every other change. If several threads call it, the first one counts. */
void timeline_bend(struct timeline *timeline, const int64_t epoch_ns[EPOCH_COUNT]);

/* Moves game time forward at once, as far as the ceiling allows. It needs no lock. */
void timeline_warp(struct timeline *timeline, int64_t by_ns);

/* Tries for a moment to take the writers' lock. Returns a ticket for timeline_unlock, or 0 on
 * failure. A lock that has been held for a second is taken to belong to a dead process, and is
 * taken over. Its ticket then unlocks nothing. The four functions after these two need the lock. */
int64_t timeline_lock(struct timeline *timeline, real_clock now);
void timeline_unlock(struct timeline *timeline, int64_t ticket);

void timeline_set_speed(struct timeline *timeline, double speed, real_clock now);

/* Puts a ceiling where game time is now, unless there is a ceiling already. */
void timeline_ensure_ceiling(struct timeline *timeline, real_clock now);

/* Puts a ceiling where game time is now, even if there is a higher one. */
void timeline_stop(struct timeline *timeline, real_clock now);

/* Lets game time go on from where it is, or from `floor` if that is later, up to `ceiling`. It
 * never lowers the ceiling, and does not make up for time spent at the old one. Returns the new
 * game time. */
struct game_time timeline_allow(struct timeline *timeline, struct game_time floor,
                                struct game_time ceiling, real_clock now);

/* Raises the ceiling to `ns`, if it is lower. It is for a line that stays above its ceiling, and
 * needs no lock. */
void timeline_raise_ceiling(struct timeline *timeline, int64_t ns);

/* Returns the real time in which `game_ns` pass. It is rounded up, and at most NS_FOREVER. */
int64_t timeline_real_span(int64_t game_ns, double speed);

static inline bool timeline_speed_valid(double speed)
{
    return speed >= SPEED_MIN && speed <= SPEED_MAX;
}

static inline bool timeline_is_bent(const struct timeline *timeline)
{
    return atomic_load_explicit(&timeline->bent, memory_order_acquire);
}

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

/* Returns the game time at a segment's change of speed, without the timeline's offset. */
static inline int64_t timeline_at_change(const struct timeline_segment *segment, int64_t change_ns)
{
    return segment->game_ns + timeline_scale(change_ns - segment->real_ns, segment->rate_before);
}

static inline struct moment timeline_read(struct timeline *timeline, real_clock now)
{
    for (;;) {
        uint32_t version = timeline->version;
        int64_t ceiling_ns = timeline->ceiling_ns;
        int64_t offset_ns = timeline->offset_ns;
        struct timeline_segment *segment = &timeline->segments[version % 2];
        int64_t change_ns = segment->change_ns;
        int64_t game_ns = timeline_at_change(segment, change_ns) + offset_ns;
        uint64_t rate = segment->rate;
        if (rate == 0 || rate > (uint64_t)SPEED_MAX * RATE_ONE)
            rate = RATE_ONE;
        struct real_time real = now();
        if (timeline->version != version || timeline->ceiling_ns != ceiling_ns ||
            timeline->offset_ns != offset_ns)
            continue;
        if (change_ns < 0) {
            atomic_compare_exchange_strong(&segment->change_ns, &(int64_t){change_ns}, real.ns);
            continue;
        }
        double speed = (double)(int64_t)rate / (double)RATE_ONE;
        if (real.ns > change_ns)
            game_ns += timeline_scale(real.ns - change_ns, rate);
        if (game_ns <= ceiling_ns)
            return (struct moment){real, {game_ns}, speed, 0};
        if (ceiling_ns >= 0)
            return (struct moment){real, {ceiling_ns}, speed, game_ns - ceiling_ns};
        atomic_compare_exchange_strong(&timeline->ceiling_ns, &(int64_t){ceiling_ns},
                                       max64(game_ns, 0));
    }
}
