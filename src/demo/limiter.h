/* The game's own frame limiter, in each of the ways that games write one. */
#pragma once

#define LIMITER_NAMES                                                                              \
    "deadline, sleep, fixed, recheck, spin, sleep-and-spin, select, condition or none"

struct limiter;

/* Returns NULL if there is no limiter of that name. */
const struct limiter *limiter_named(const char *name);

double seconds_now(void);

/* Waits until `deadline`, and returns the next one. The limiter that sleeps and then spins goes by
 * `frame_start` instead, which is the clock read that gave this frame its dt. */
double limiter_wait(const struct limiter *limiter, double frame_start, double deadline);
