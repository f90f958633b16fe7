/* Takes up the options that a command or the profile has changed since the launch. */
#pragma once

#include "options/options.h"

/* A copy of the options in force. Each window has one, so that a frame needs no lock to read them.
 * Their strings must not be read. It starts as all zero. */
struct live_options {
    struct options options;
    uint32_t serial; /* of the overrides that are in them */
    bool knew_vsync; /* The rate that vsync holds was known when they were loaded. */
    bool is_loaded;
};

/* The first frame of a process calls this. */
void steering_begin(void);

/* Brings the copy up to date. It never waits, and leaves the work to the next call if it would have
 * to. */
void steering_follow(struct live_options *live);

/* Returns the cap that is in force now. */
struct ratio steering_cap(const struct live_options *live, struct real_time now);

void steering_after_fork(void);
