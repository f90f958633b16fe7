#include "time/limiter.h"

/* No limiter holds a game below 8 FPS. */
#define PERIOD_MAX_NS (125 * NS_PER_MS)
#define ALLOWANCE_SLACK_NS (2 * NS_PER_MS)
/* A kind of wait counts as a limiter once it has timed out in this many recent frames. */
#define RECURRENCE 3
/* A wait that is this many times longer than any cut so far in its frame is a different wait. */
#define STANDS_OUT 4
/* If a game that owes sleep loses this much time in one frame, it is waiting out its debt. */
#define FROZEN_NS NS_PER_S
/* While warping, each read of a spin moves the clock by this much. */
#define SPIN_STEP_NS (100 * NS_PER_US)
/* Skipping has failed in a frame that loses this much time, and a fifth of its work, to the
 * limiter. After EVIDENCE_FRAMES such frames warping is tried, and as many good frames
 * confirm it. */
#define LOST_MIN_NS NS_PER_MS
#define EVIDENCE_FRAMES 8
#define TRIAL_FAILURES 2
#define BACKOFF_MAX 12

/* A spin is suspected early, because a trial checks it before the game runs fast for long. */
static const struct spin_rule spin_rule = {.gap_ns = 100 * NS_PER_US, .reads = 32};

static bool may_warp(const struct limiter *limiter)
{
    return limiter->mode == UNCAP_AUTO || limiter->mode == UNCAP_WARP;
}

static bool is_warping(const struct limiter *limiter)
{
    return may_warp(limiter) && limiter->stage != STAGE_SKIPPING;
}

/* Whether the game has read the clock since a wait was cut, and so knows that it took no time. */
static bool is_rechecking(const struct limiter *limiter)
{
    return limiter->cut_ns > 0 && limiter->read_since_wait;
}

static void note_reach(struct limiter *limiter, enum wait_kind kind, int64_t reach_ns)
{
    int32_t *sample = &limiter->traces[kind].reach_ns[limiter->frame % LIMITER_HISTORY];
    if (reach_ns > *sample && reach_ns <= PERIOD_MAX_NS)
        *sample = (int32_t)reach_ns;
}

/* Returns the longest reach that RECURRENCE recent frames had, or 0. */
static int64_t usual_reach(const struct limiter_trace *trace)
{
    int64_t usual_ns = 0;
    for (int i = 0; i < LIMITER_HISTORY; i++) {
        int as_long = 0;
        for (int j = 0; j < LIMITER_HISTORY && trace->reach_ns[i] > usual_ns; j++)
            as_long += trace->reach_ns[j] >= trace->reach_ns[i];
        if (as_long >= RECURRENCE)
            usual_ns = trace->reach_ns[i];
    }
    return usual_ns;
}

/* Whether this wait asks for the sleep that the game owes, and about one frame more. */
static bool asks_for_debt(const struct limiter *limiter, const struct limiter_debt *debt,
                          enum wait_kind kind, struct game_time now, struct game_time deadline)
{
    int64_t debt_ns = debt->until.ns - now.ns;
    int64_t beyond_ns = deadline.ns - debt->until.ns;
    if (debt_ns <= 0 || kind != debt->kind || limiter->skipped.until.ns > debt->until.ns)
        return false;
    if (debt_ns <= PERIOD_MAX_NS)
        return beyond_ns > 0 && beyond_ns <= limiter->traces[kind].allowance_ns;
    /* A long debt gets a wide tolerance, because missing it would freeze the game for that long. */
    int64_t tolerance_ns = debt_ns > 4 * FROZEN_NS ? debt_ns / 2 : PERIOD_MAX_NS;
    return beyond_ns >= -min64(tolerance_ns, debt_ns / 2) && beyond_ns <= tolerance_ns;
}

enum wait_plan limiter_plan(const struct limiter *limiter, enum wait_kind kind,
                            struct game_time now, struct game_time deadline)
{
    if (deadline.ns <= now.ns)
        return PLAN_WAIT;
    bool is_debt = asks_for_debt(limiter, &limiter->debt, kind, now, deadline) ||
                   asks_for_debt(limiter, &limiter->old_debt, kind, now, deadline);
    if (limiter->mode == UNCAP_OFF)
        return is_debt ? PLAN_WARP : PLAN_WAIT;
    /* A loop of short waits uses up the frame's allowance. A long wait after it is still cut. */
    int64_t allowance_ns = limiter->traces[kind].allowance_ns;
    bool has_room = limiter->cut_ns < allowance_ns ||
                    deadline.ns - now.ns >= STANDS_OUT * limiter->longest_cut_ns;
    if (!is_debt && !(has_room && deadline.ns - limiter->frame_start.game.ns <= allowance_ns))
        return PLAN_WAIT;
    /* `auto` always skips a frame's first wait, so warping ends if the game stops re-checking. */
    bool warps = limiter->mode == UNCAP_WARP || (is_warping(limiter) && is_rechecking(limiter));
    return warps ? PLAN_WARP : PLAN_SKIP;
}

/* A game that owes sleep may later wait for its deadline in a loop, as in a pause menu. Returns how
 * far the clock must move to end that. */
static int64_t debt_to_forgive(const struct limiter *limiter, struct game_time now)
{
    bool frozen = may_warp(limiter) && limiter->lost_ns > FROZEN_NS;
    return frozen ? max64(limiter->debt.until.ns - now.ns, 0) : 0;
}

int64_t limiter_expired(struct limiter *limiter, enum wait_kind kind, enum wait_plan plan,
                        struct game_time start, struct game_time deadline, int64_t waited_ns)
{
    int64_t span_ns = deadline.ns - start.ns;
    if (span_ns <= 0)
        return 0;
    int64_t reach_ns = deadline.ns - limiter->frame_start.game.ns;
    if (plan != PLAN_WAIT && reach_ns > PERIOD_MAX_NS)
        reach_ns = min64(deadline.ns - limiter->debt.until.ns, PERIOD_MAX_NS);
    note_reach(limiter, kind, reach_ns);

    bool in_debt = limiter->debt.until.ns - deadline.ns > PERIOD_MAX_NS;
    if (plan == PLAN_WAIT && span_ns <= PERIOD_MAX_NS &&
        (is_rechecking(limiter) || (in_debt && limiter->read_since_wait)))
        limiter->lost_ns += waited_ns;
    if (plan != PLAN_WAIT) {
        limiter->cut_ns += span_ns;
        limiter->longest_cut_ns = max64(limiter->longest_cut_ns, span_ns);
    }
    if (plan == PLAN_SKIP && deadline.ns > limiter->skipped.until.ns)
        limiter->skipped = (struct limiter_debt){deadline, kind};
    limiter->read_since_wait = false;
    return debt_to_forgive(limiter, deadline);
}

int64_t limiter_clock_read(struct limiter *limiter, struct moment now)
{
    limiter->read_since_wait = true;
    if (!spin_note_read(&limiter->spin, &spin_rule, now.real))
        return 0;
    int64_t reach_ns = now.game.ns - limiter->frame_start.game.ns;
    limiter->lost_ns += limiter->spin.last_gap_ns;
    note_reach(limiter, WAIT_SPIN, reach_ns);
    bool is_limiter = reach_ns < limiter->traces[WAIT_SPIN].allowance_ns;
    return is_limiter && is_warping(limiter) ? SPIN_STEP_NS : debt_to_forgive(limiter, now.game);
}

static void enter_stage(struct limiter *limiter, enum limiter_stage stage)
{
    limiter->stage = stage;
    limiter->evidence = 0;
    limiter->failures = 0;
}

static void weigh_skipping(struct limiter *limiter, int64_t length_ns, int64_t work_ns)
{
    if (length_ns > PERIOD_MAX_NS || limiter->lost_ns < max64(LOST_MIN_NS, work_ns / 5)) {
        limiter->evidence -= limiter->evidence > 0;
        return;
    }
    limiter->lost_before_trial_ns = limiter->evidence
                                        ? min64(limiter->lost_before_trial_ns, limiter->lost_ns)
                                        : limiter->lost_ns;
    if (++limiter->evidence >= EVIDENCE_FRAMES << limiter->backoff)
        enter_stage(limiter, STAGE_TRIAL);
}

/* Code that polls a worker, or profiles itself, looks like a limiter that re-checks the clock.
 * Moving the clock does not make such code any quicker, so warping goes on only while it saves
 * time. */
static bool weigh_warping(struct limiter *limiter)
{
    bool on_trial = limiter->stage == STAGE_TRIAL;
    if (limiter->lost_ns > limiter->lost_before_trial_ns / 2) {
        if (++limiter->failures >= (on_trial ? TRIAL_FAILURES : EVIDENCE_FRAMES)) {
            limiter->backoff = (int)min64(limiter->backoff + 2, BACKOFF_MAX);
            enter_stage(limiter, STAGE_SKIPPING);
        }
        return false;
    }
    if (!on_trial)
        limiter->failures = 0;
    if (!on_trial || ++limiter->evidence < EVIDENCE_FRAMES)
        return false;
    limiter->backoff = 0;
    enter_stage(limiter, STAGE_WARPING);
    return true;
}

bool limiter_frame(struct limiter *limiter, enum uncap mode, struct moment now, int64_t work_ns)
{
    int64_t length_ns = now.game.ns - limiter->frame_start.game.ns;
    bool proved = false;
    if (is_warping(limiter))
        proved = weigh_warping(limiter);
    else if (may_warp(limiter))
        weigh_skipping(limiter, length_ns, work_ns);

    limiter->frame++;
    for (int kind = 0; kind < WAIT_KIND_COUNT; kind++) {
        struct limiter_trace *trace = &limiter->traces[kind];
        /* When the game's work shrinks, its limiter waits longer by up to a frame's length. */
        int64_t usual_ns = usual_reach(trace);
        int64_t allowance_ns = usual_ns * 3 / 2 + length_ns + ALLOWANCE_SLACK_NS;
        trace->allowance_ns = usual_ns ? (int32_t)min64(allowance_ns, PERIOD_MAX_NS) : 0;
        trace->reach_ns[limiter->frame % LIMITER_HISTORY] = 0;
    }
    limiter->mode = mode;
    limiter->frame_start = now;
    if (limiter->skipped.until.ns) {
        if (limiter->skipped.until.ns < limiter->debt.until.ns - PERIOD_MAX_NS)
            limiter->old_debt = limiter->debt;
        limiter->debt = limiter->skipped;
    }
    limiter->skipped.until.ns = 0;
    limiter->cut_ns = 0;
    limiter->longest_cut_ns = 0;
    limiter->lost_ns = 0;
    spin_reset(&limiter->spin);
    return proved;
}
