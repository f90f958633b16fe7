/* What is known about the loop in which a limiter waits for the clock. time/study.h finds it out,
 * and time/nudger.h acts on it. With its waits skipped, every such loop is a spin. */
#pragma once

#include "time/call_site.h"
#include "time/spin.h"
#include "time/timeline.h"

/* No limiter holds a game below 8 FPS. */
#define LIMITER_PERIOD_MAX_NS (125 * NS_PER_MS)

/* After this many reads back to back, a thread is taken to be inside the loop. The number is prime,
 * so that in a loop which reads several times in each turn, each of those reads is picked in time.
 */
#define WAIT_LOOP_READS 23
static const struct spin_rule wait_loop_rule = {.gap_ns = 100 * NS_PER_US,
                                                .reads = WAIT_LOOP_READS};

struct clock_read {
    struct moment now;
    struct call_site site;
    enum epoch epoch;
    bool is_by_program; /* The program made it itself, and not through a library. */
};

/* What a limiter counts its next deadline from. */
enum anchor {
    ANCHOR_FRESH,    /* a read that it makes after the loop */
    ANCHOR_EXIT,     /* the read that ended the loop */
    ANCHOR_DEADLINE, /* its last deadline */
};

struct wait_loop {
    int64_t period_ns;
    enum anchor anchor;
    struct site_set sites; /* where it reads the clock in each turn */
    /* These are those sites and the ones that lead into the loop, if the limiter remembers what it
     * is told and nothing else reads there. Otherwise the set is empty. */
    struct site_set own_sites;
    struct site_set functions; /* the sites of the loop without their depths */
};
