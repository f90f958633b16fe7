/* The interface of a clock mode. A mode decides how game time moves when the game reads the clock,
 * waits, or presents a frame. time/modes.h chooses the mode that is in force.
 *
 * Every function is called on the game's thread that it is about, and must be safe in a signal
 * handler. The mode can change between any two calls, even in the middle of a wait. */
#pragma once

#include "time/even.h"
#include "time/limiter.h"

/* A wait with a timeout, or a timer. */
struct timed_wait {
    enum wait_kind kind;
    struct moment start;
    struct moment now; /* as of the last look at the clock */
    struct game_time deadline;
    /* wait_begin may change the rest. */
    struct real_time due; /* when it would end if game time ran on as at its start */
    enum wait_plan plan;
    bool ends_at_due; /* It ends then even if game time has not reached the deadline. */
};

/* What the options and the frame path say about a frame. */
struct frame_timing {
    int64_t dt_ns;     /* how far the frame is to move the clock, or 0 */
    int64_t max_dt_ns; /* how far it may move the clock at most, or 0 */
    enum uncap uncap;
    int64_t work_ns;          /* the real time that the game spent on it outside our hooks */
    struct game_time dt_read; /* when the game read the clock for its dt, or 0 if that is unknown */
    struct even_period even;  /* It is 0 unless the frame is to move the clock by whole periods. */
};

static inline bool frame_timing_drives_clock(const struct frame_timing *timing)
{
    return timing->dt_ns || timing->max_dt_ns || timing->even.ns;
}

struct clock_mode {
    /* Game time has nothing to do with real time, so frames are not capped or paused, and the clock
     * waits for each timer to fire. */
    bool is_virtual;

    /* The game has read the clock. Returns how much later a time it is to get, which is nearly
     * always 0. This may be NULL. */
    int64_t (*read)(const struct clock_read *read);

    /* A wait is carried out as a series of real waits, called tries. wait_try_ns returns the real
     * length of the next try. When that has timed out, wait_is_over says whether the game's wait
     * has too, and if so wait_end follows. A wait that ends early gets no more calls. wait_begin
     * and wait_end may be NULL. */
    void (*wait_begin)(struct timed_wait *wait);
    int64_t (*wait_try_ns)(const struct timed_wait *wait);
    bool (*wait_is_over)(struct timed_wait *wait);
    void (*wait_end)(const struct timed_wait *wait);

    /* These come on the simulation thread. If that presents, frame_end comes just after a present,
     * and frame_begin after the cap's wait. Otherwise both come at its beat. Both may be NULL. */
    void (*frame_end)(const struct frame_timing *timing);
    void (*frame_begin)(const struct frame_timing *timing);
};
