/* The game's own frame limiter, in each of the ways that games write one. */
#ifndef TICKWARP_DEMO_LOCK_H
#define TICKWARP_DEMO_LOCK_H

#define LOCK_NAMES "deadline, sleep, fixed, recheck, spin, select, condition or none"

struct lock;

/* NULL if there is none of that name. */
const struct lock *lock_named(const char *name);

double seconds_now(void);

/* Holds the frame until `deadline`, and returns the next one. */
double lock_hold(const struct lock *lock, double deadline);

#endif
