#include "time/probe_lift.h"

/* Code that reads the clock for each of its objects is no part of the loop, however quick it is.
 * Each of its reads after this many follows a gap. */
#define STRAYS_MAX 12
/* A frame that waited less than this has no loop that is worth a study. */
#define STUDIED_MIN_NS (2 * NS_PER_MS)

static void find_loop(struct probe_lift *lift, const struct clock_read *read)
{
    bool has_moved = read->now.game.ns != lift->last_read.now.game.ns;
    if (has_moved && lift->recent.count && !lift->is_studying) {
        lift->turn = lift->recent;
        lift->target = lift->last_read;
    }
    if (has_moved || lift->has_waited)
        lift->recent.count = 0;
    lift->has_waited = false;
    site_set_add(&lift->recent, call_site_key(read->site));
}

static struct real_time real_time_to_tell(struct probe_lift *lift, const struct clock_read *read)
{
    bool is_in_turn = site_set_has(&lift->turn, call_site_key(read->site));
    bool was_in_turn = lift->strays == 0;
    lift->strays = is_in_turn ? 0 : (int)min64(lift->strays + 1, STRAYS_MAX);
    bool is_slow = read->now.real.ns - lift->last_read.now.real.ns > wait_loop_rule.gap_ns;
    bool has_gap = lift->strays == STRAYS_MAX || (is_slow && !(is_in_turn && was_in_turn));
    lift->told_real.ns += has_gap ? 2 * wait_loop_rule.gap_ns : 1;
    return lift->told_real;
}

struct nudge probe_lift_read(struct probe_lift *lift, struct nudger *nudger,
                             const struct clock_read *read)
{
    if (lift->plan == LIFT_NONE && !nudger_is_ahead(nudger))
        return (struct nudge){0};
    if (lift->plan == LIFT_STUDY)
        find_loop(lift, read);
    struct clock_read told = *read;
    told.now.withheld_ns = 0;
    /* The nudger knows its loop by the sites alone. */
    told.now.real = lift->is_studying ? real_time_to_tell(lift, read) : (struct real_time){1};
    lift->last_read = *read;
    if (lift->is_studying)
        return (struct nudge){study_read(&lift->study, &told), 0};
    return nudger_read(nudger, &told);
}

bool probe_lift_skips(struct probe_lift *lift, const struct nudger *nudger, int64_t span_ns)
{
    lift->has_waited = true;
    if (lift->is_studying) {
        bool is_owned = study_owns_wait(&lift->study, span_ns);
        if (is_owned)
            study_skipped(&lift->study, lift->told_real);
        return is_owned;
    }
    /* Steps of any length come between the frames, so the span says little about a deadline that
     * has run ahead. */
    return (nudger->is_in_loop && nudger_is_ahead(nudger)) || nudger_owns_wait(nudger, span_ns);
}

void probe_lift_handover(struct probe_lift *lift)
{
    if (lift->is_studying)
        study_handover(&lift->study);
    lift->strays = 1;
}

void probe_lift_change_beat(struct probe_lift *lift)
{
    lift->is_spoilt = true;
}

int64_t probe_lift_end_frame(struct probe_lift *lift, int64_t waited_ns)
{
    int64_t lead_ns = lift->is_studying ? lift->study.lead_ns : 0;
    if (lift->is_spoilt) {
        lift->is_spoilt = lift->is_studying = false;
        lift->turn.count = 0;
        return lead_ns;
    }
    if (lift->is_studying) {
        lift->verdict = study_end_frame(&lift->study);
        lift->is_studying = lift->verdict == LOOP_UNDECIDED;
        return lead_ns;
    }
    if (lift->plan == LIFT_STUDY && lift->verdict == LOOP_UNDECIDED && lift->turn.count &&
        waited_ns >= STUDIED_MIN_NS) {
        study_begin(&lift->study, &lift->target, waited_ns, waited_ns);
        lift->is_studying = true;
    }
    return 0;
}

/* A limiter with sites of its own has a clock of its own, which a long step would put behind its
 * deadline. It might then count from a true read, and never wait again. So most of such a step
 * comes out of the lead, unless the game may be taking a dt that we measure from that clock. */
struct game_time probe_lift_stepped(const struct probe_lift *lift, struct nudger *nudger,
                                    int64_t frame_ns, struct game_time now)
{
    if (!nudger->lifts || !nudger_is_ahead(nudger))
        return (struct game_time){0};
    if (nudger->loop.own_sites.count == 0)
        return (struct game_time){nudger->nudged.ns + nudger->lead_ns};
    if (lift->plan == LIFT_REPAY || lift->verdict == LOOP_CAN_BE_NUDGED) {
        int64_t paid_ns = clamp64(frame_ns - nudger->loop.period_ns / 2, 0, nudger->lead_ns);
        nudger->lead_ns -= paid_ns;
        nudger->nudged.ns += paid_ns;
    }
    return (struct game_time){now.ns + nudger->lead_ns};
}

/* A limiter that has run ahead would freeze the game in a study, and `uncap` has made one already.
 */
static void start_over(struct probe_lift *lift, const struct limiter *limiter)
{
    *lift = (struct probe_lift){0};
    if (!nudger_is_ahead(&limiter->nudger))
        return;
    lift->verdict = limiter->verdict == LOOP_CAN_BE_NUDGED ? LOOP_CAN_BE_NUDGED : LOOP_MAY_GIVE_DT;
    lift->study.loop = limiter->nudger.loop;
}

void probe_lift_begin_frame(struct probe_lift *lift, struct limiter *limiter, enum lift_plan plan,
                            struct game_time now)
{
    struct nudger *nudger = &limiter->nudger;
    if (plan == LIFT_STUDY && lift->plan != LIFT_STUDY)
        start_over(lift, limiter);
    bool lifts = plan >= LIFT_NUDGE && loop_can_be_nudged(lift->verdict);
    if (lifts && !nudger->lifts && !nudger_is_ahead(nudger))
        nudger_begin(nudger, &lift->study.loop, now);
    else
        nudger_end_frame(nudger, lifts, now);
    nudger->is_in_loop = false;
    lift->plan = plan;
    lift->is_studying &= plan == LIFT_STUDY;
    lift->recent.count = 0;
}
