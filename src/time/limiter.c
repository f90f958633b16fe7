#include "time/limiter.h"

/* No limiter holds a game below 8 FPS. */
#define PERIOD_MAX_NS (125 * NS_PER_MS)
#define ALLOWANCE_SLACK_NS (2 * NS_PER_MS)
/* A limiter shows in at least this many of the last LIMITER_HISTORY frames. */
#define RECURRENCE 3

/* A wait this many times longer than those cut so far is no repeat of them. */
#define STANDS_OUT 4
/* A frame held for this long, with sleep owed, is taken to be waiting the debt out. */
#define FROZEN_NS NS_PER_S

#define SPIN_GAP_NS (100 * NS_PER_US)
#define SPIN_READS 32
#define SPIN_STEP_NS (100 * NS_PER_US)

#define HELD_MIN_NS NS_PER_MS
#define EVIDENCE_FRAMES 8
#define TRIAL_DOUBTS 2
#define PATIENCE_MAX 12

static bool may_warp(const struct limiter *limiter)
{
    return limiter->mode == UNCAP_AUTO || limiter->mode == UNCAP_WARP;
}

static bool is_warping(const struct limiter *limiter)
{
    return may_warp(limiter) && limiter->stage != STAGE_SKIPPING;
}

/* It saw that a wait which we cut took no time, and is waiting again. */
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

/* The longest reach that recurs, or 0. */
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

/* A limiter that keeps a running deadline asks for every sleep that it was denied, again. */
static bool repays(const struct limiter *limiter, const struct limiter_debt *debt,
                   enum wait_kind kind, struct game_time now, struct game_time deadline)
{
    int64_t debt_ns = debt->until.ns - now.ns;
    int64_t beyond_ns = deadline.ns - debt->until.ns;
    if (debt_ns <= 0 || kind != debt->kind || limiter->skipped.until.ns > debt->until.ns)
        return false;
    if (debt_ns <= PERIOD_MAX_NS)
        return beyond_ns > 0 && beyond_ns <= limiter->traces[kind].allowance_ns;
    /* Generous once the debt is long, since a miss would freeze the game for all of it. */
    int64_t tolerance_ns = debt_ns > 4 * FROZEN_NS ? debt_ns / 2 : PERIOD_MAX_NS;
    return beyond_ns >= -min64(tolerance_ns, debt_ns / 2) && beyond_ns <= tolerance_ns;
}

enum wait_plan limiter_plan(const struct limiter *limiter, enum wait_kind kind,
                            struct game_time now, struct game_time deadline)
{
    if (deadline.ns <= now.ns)
        return PLAN_WAIT;
    bool is_debt = repays(limiter, &limiter->debts[0], kind, now, deadline) ||
                   repays(limiter, &limiter->debts[1], kind, now, deadline);
    if (limiter->mode == UNCAP_OFF)
        return is_debt ? PLAN_WARP : PLAN_WAIT;
    /* A loop of waits uses up the frame's allowance, but that does not shield a limiter after it.
     */
    int64_t allowance_ns = limiter->traces[kind].allowance_ns;
    bool has_room = limiter->cut_ns < allowance_ns ||
                    deadline.ns - now.ns >= STANDS_OUT * limiter->longest_cut_ns;
    if (!is_debt && !(has_room && deadline.ns - limiter->frame_start.game.ns <= allowance_ns))
        return PLAN_WAIT;
    /* Even then auto skips first, so that it stops warping where the game stops re-checking. */
    bool warps = limiter->mode == UNCAP_WARP || (is_warping(limiter) && is_rechecking(limiter));
    return warps ? PLAN_WARP : PLAN_SKIP;
}

/* A game that slept once a frame may later wait for the same deadline in a loop, as when paused. */
static int64_t debt_to_forgive(const struct limiter *limiter, struct game_time now)
{
    bool frozen = may_warp(limiter) && limiter->held_ns > FROZEN_NS;
    return frozen ? max64(limiter->debts[0].until.ns - now.ns, 0) : 0;
}

int64_t limiter_expired(struct limiter *limiter, enum wait_kind kind, enum wait_plan plan,
                        struct game_time start, struct game_time deadline, int64_t waited_ns)
{
    int64_t span_ns = deadline.ns - start.ns;
    if (span_ns <= 0)
        return 0;
    int64_t reach_ns = deadline.ns - limiter->frame_start.game.ns;
    if (plan != PLAN_WAIT && reach_ns > PERIOD_MAX_NS)
        reach_ns = min64(deadline.ns - limiter->debts[0].until.ns, PERIOD_MAX_NS);
    note_reach(limiter, kind, reach_ns);

    bool in_debt = limiter->debts[0].until.ns - deadline.ns > PERIOD_MAX_NS;
    if (plan == PLAN_WAIT && span_ns <= PERIOD_MAX_NS &&
        (is_rechecking(limiter) || (in_debt && limiter->read_since_wait)))
        limiter->held_ns += waited_ns;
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
    int64_t gap_ns = now.real.ns - limiter->last_read.ns;
    limiter->last_read = now.real;
    limiter->read_since_wait = true;
    if (gap_ns > SPIN_GAP_NS)
        limiter->reads_in_row = 0;
    if (limiter->reads_in_row < SPIN_READS) {
        limiter->reads_in_row++;
        return 0;
    }
    int64_t reach_ns = now.game.ns - limiter->frame_start.game.ns;
    limiter->held_ns += gap_ns;
    note_reach(limiter, WAIT_SPIN, reach_ns);
    bool is_limiter = reach_ns < limiter->traces[WAIT_SPIN].allowance_ns;
    return is_limiter && is_warping(limiter) ? SPIN_STEP_NS : debt_to_forgive(limiter, now.game);
}

static void enter_stage(struct limiter *limiter, enum limiter_stage stage)
{
    limiter->stage = stage;
    limiter->streak = 0;
    limiter->doubts = 0;
}

static void weigh_skipping(struct limiter *limiter, int64_t length_ns, int64_t work_ns)
{
    if (length_ns > PERIOD_MAX_NS || limiter->held_ns < max64(HELD_MIN_NS, work_ns / 5)) {
        limiter->streak -= limiter->streak > 0;
        return;
    }
    limiter->before_ns =
        limiter->streak ? min64(limiter->before_ns, limiter->held_ns) : limiter->held_ns;
    if (++limiter->streak >= EVIDENCE_FRAMES << limiter->patience)
        enter_stage(limiter, STAGE_TRIAL);
}

/* Code that polls a worker or profiles itself looks like a limiter that re-checks the clock. But
 * moving the clock does not end it, so warping stays only for as long as it does end the wait. */
static bool weigh_warping(struct limiter *limiter)
{
    bool on_trial = limiter->stage == STAGE_TRIAL;
    if (limiter->held_ns > limiter->before_ns / 2) {
        if (++limiter->doubts >= (on_trial ? TRIAL_DOUBTS : EVIDENCE_FRAMES)) {
            limiter->patience = (int)min64(limiter->patience + 2, PATIENCE_MAX);
            enter_stage(limiter, STAGE_SKIPPING);
        }
        return false;
    }
    if (!on_trial)
        limiter->doubts = 0;
    if (!on_trial || ++limiter->streak < EVIDENCE_FRAMES)
        return false;
    limiter->patience = 0;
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
        if (limiter->skipped.until.ns < limiter->debts[0].until.ns - PERIOD_MAX_NS)
            limiter->debts[1] = limiter->debts[0];
        limiter->debts[0] = limiter->skipped;
    }
    limiter->skipped.until.ns = 0;
    limiter->cut_ns = 0;
    limiter->longest_cut_ns = 0;
    limiter->held_ns = 0;
    limiter->reads_in_row = 0;
    return proved;
}
