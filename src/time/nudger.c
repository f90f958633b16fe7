#include "time/nudger.h"

#include <stdlib.h>

/* A frame's first nudges grow by this part of a period each. After that they double now and then,
 * until the lead is this many periods more than the limiter could be ahead. */
#define RISE_PARTS 8
#define EVEN_NUDGES 16
#define NUDGES_PER_DOUBLING 4
#define PERIODS_MAX 64
/* A limiter that counts from a fresh read never needs a lead of more than a period. If this many do
 * not suffice, it is another limiter. */
#define FRESH_PERIODS_MAX 3
#define NAP_PARTS 64

static bool remembers(const struct nudger *nudger)
{
    return nudger->loop.anchor != ANCHOR_FRESH;
}

bool nudger_is_ahead(const struct nudger *nudger)
{
    return remembers(nudger) && nudger->lead_ns > 0;
}

static bool is_active(const struct nudger *nudger)
{
    return nudger->lifts ? !nudger->has_given_up : nudger_is_ahead(nudger);
}

void nudger_begin(struct nudger *nudger, const struct wait_loop *loop, struct game_time now)
{
    *nudger = (struct nudger){.loop = *loop, .lifts = true, .anchor = now};
}

void nudger_adopt(struct nudger *nudger, const struct clock_read *read, struct game_time deadline,
                  int64_t period_ns)
{
    struct wait_loop *loop = &nudger->loop;
    uint32_t key = call_site_key(read->site);
    if (remembers(nudger) && site_set_has(&loop->sites, key))
        return;
    /* A compiler that runs beside the game keeps moving its sites, so the oldest are dropped. */
    if (loop->sites.count == SITE_SET_MAX)
        loop->sites.count = 0;
    site_set_add(&loop->sites, key);
    loop->period_ns = loop->period_ns ? loop->period_ns : period_ns;
    loop->anchor = ANCHOR_DEADLINE;
    nudger->anchor = deadline;
    nudger->lead_ns = max64(nudger->lead_ns, deadline.ns - read->now.game.ns);
    nudger->gained_ns = max64(nudger->gained_ns, nudger->lead_ns);
    nudger->span_ns = loop->period_ns;
    nudger->nudges = 0;
    nudger->has_given_up = false;
}

bool nudger_has_moved_to(const struct nudger *nudger, const struct clock_read *read)
{
    const struct site_set *functions = &nudger->loop.functions;
    return functions->count > 1 && site_set_has(functions, call_site_function_key(read->site));
}

static void raise_lead(struct nudger *nudger, struct game_time now)
{
    int64_t period_ns = nudger->loop.period_ns;
    int late = (int)max64(nudger->nudges - EVEN_NUDGES, 0);
    int64_t rise_ns = (nudger->nudges - late) * period_ns / RISE_PARTS
                      << (late + NUDGES_PER_DOUBLING - 1) / NUDGES_PER_DOUBLING;
    int64_t first_ns = nudger->anchor.ns + nudger->span_ns - 2 * period_ns / RISE_PARTS;
    int64_t lead_ns = max64(first_ns - now.ns, 0) + rise_ns;
    nudger->nudges++;
    int64_t most_ns = remembers(nudger) ? 2 * nudger->gained_ns + PERIODS_MAX * period_ns
                                        : FRESH_PERIODS_MAX * period_ns;
    nudger->has_given_up = lead_ns > most_ns;
    if (nudger->has_given_up)
        return;
    nudger->lead_ns = nudger->loop.own_sites.count ? max64(nudger->lead_ns, lead_ns) : lead_ns;
    nudger->nudged = now;
}

struct nudge nudger_read(struct nudger *nudger, const struct clock_read *read)
{
    uint32_t key = call_site_key(read->site);
    struct nudge nudge = {site_set_has(&nudger->loop.own_sites, key) ? nudger->lead_ns : 0, 0};
    nudger->is_in_loop = is_active(nudger) && site_set_has(&nudger->loop.sites, key);
    if (!nudger->is_in_loop) {
        spin_reset(&nudger->spin);
        nudger->burst.count = 0;
        return nudge;
    }
    bool spins = spin_note_read(&nudger->spin, &wait_loop_rule, read->now.real);
    /* A nudge may only have ended a runtime's sleep, so the limiter's own check gets it too. */
    uint32_t function = call_site_function_key(read->site);
    if (nudger->burst.count > 0 && nudger->spin.reads > 0 &&
        !site_set_has(&nudger->burst, function)) {
        site_set_add(&nudger->burst, function);
        return (struct nudge){nudger->lead_ns, 0};
    }
    nudger->burst.count = 0;
    if (!spins)
        return nudge;
    site_set_add(&nudger->burst, function);
    nudger->spin.reads = 0;
    if (nudger->lifts)
        raise_lead(nudger, read->now.game);
    else if (read->now.withheld_ns == 0)
        nudge.nap_ns = nudger->loop.period_ns / NAP_PARTS;
    if (is_active(nudger))
        nudge.lead_ns = nudger->lead_ns;
    return nudge;
}

bool nudger_owns_wait(const struct nudger *nudger, int64_t span_ns)
{
    int64_t period_ns = nudger->loop.period_ns;
    return nudger->is_in_loop && is_active(nudger) &&
           (span_ns <= 2 * period_ns || llabs(span_ns - nudger->lead_ns) <= 4 * period_ns);
}

void nudger_skipped(struct nudger *nudger, struct real_time now)
{
    spin_bridge(&nudger->spin, now);
}

/* Returns how much of the lead to pay back after a frame that was not lifted. */
static int64_t instalment_ns(const struct nudger *nudger, struct game_time now)
{
    int64_t period_ns = nudger->loop.period_ns;
    /* A small lead is paid back, after which the limiter needs no more help. */
    if (nudger->lead_ns <= LIMITER_PERIOD_MAX_NS)
        return period_ns / RISE_PARTS;
    /* After a hitch a limiter may count from a true read. Under its lead it then never waits. */
    int64_t frame_ns = now.ns - (nudger->anchor.ns - nudger->lead_ns);
    return frame_ns < period_ns * 3 / 4 ? max64(frame_ns / 2, 0) : 0;
}

void nudger_end_frame(struct nudger *nudger, bool lifts, struct game_time now)
{
    int64_t period_ns = nudger->loop.period_ns;
    if (!nudger->lifts) {
        nudger->lead_ns = max64(nudger->lead_ns - instalment_ns(nudger, now), 0);
        nudger->anchor.ns = now.ns + (remembers(nudger) ? nudger->lead_ns : 0);
        nudger->span_ns = 0;
    } else if (nudger->nudges > 0 && !nudger->has_given_up) {
        int64_t told_ns = nudger->nudged.ns + nudger->lead_ns;
        nudger->span_ns = min64(told_ns - nudger->anchor.ns, 2 * period_ns);
        nudger->anchor.ns = remembers(nudger) ? told_ns : nudger->nudged.ns;
    } else if (remembers(nudger) && nudger->loop.own_sites.count == 0) {
        nudger->lead_ns = max64(nudger->anchor.ns - now.ns, 0);
    }
    nudger->gained_ns += nudger->lifts ? period_ns : 0;
    nudger->lifts = lifts && period_ns > 0;
    nudger->nudges = 0;
    nudger->has_given_up = false;
    nudger->burst.count = 0;
    spin_reset(&nudger->spin);
}
