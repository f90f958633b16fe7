/* The spin detector. A thread spins when it reads the clock over and over, to wait for time to
 * pass. Each clock mode keeps a struct spin for each thread, and has its own rule for how sure it
 * must be. */
#pragma once

#include "base/units.h"

struct spin_rule {
    /* Two reads that are further apart than this are not back to back. */
    int64_t gap_ns;
    /* Whether a run of reads goes on after such a gap, until spin_reset ends it. */
    bool survives_gaps;
    /* A spin has at least this many reads after its first. */
    int reads;
    /* It also has this much real time in reads that came back to back. */
    int64_t busy_ns;
    /* A run needs no such time if it has this many reads, or is this old. Each may be 0,
     * for never. */
    int certain_reads;
    int64_t certain_age_ns;
};

/* A run of clock reads. All zero is no run. */
struct spin {
    struct real_time first_read;
    struct real_time last_read;
    int64_t last_gap_ns;
    int64_t busy_ns;
    int reads;
};

/* Notes a read of the clock, and returns whether it is part of a spin. */
bool spin_note_read(struct spin *spin, const struct spin_rule *rule, struct real_time now);

/* Whether a read at this time would start a new run. */
static inline bool spin_is_broken(const struct spin *spin, const struct spin_rule *rule,
                                  struct real_time now)
{
    return spin->last_read.ns == 0 ||
           (now.ns - spin->last_read.ns > rule->gap_ns && !rule->survives_gaps);
}

/* The time since the last read was ours, and is no gap in the run. */
static inline void spin_bridge(struct spin *spin, struct real_time now)
{
    if (spin->last_read.ns)
        spin->last_read = now;
}

static inline void spin_reset(struct spin *spin)
{
    *spin = (struct spin){0};
}
