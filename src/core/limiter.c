#include "core/limiter.h"

/* No limiter holds a game below 8 FPS. */
#define PERIOD_MAX_NS (125 * NS_PER_MS)
#define ALLOWANCE_SLACK_NS (2 * NS_PER_MS)
/* A limiter shows in at least this many of the last LIMITER_HISTORY frames. */
#define RECURRENCE 3

#define SPIN_GAP_NS (100 * NS_PER_US)
#define SPIN_READS 32
#define SPIN_STEP_NS (100 * NS_PER_US)

#define HELD_MIN_NS NS_PER_MS
#define EVIDENCE_FRAMES 8
#define PATIENCE_MAX 12

static bool is_warping(const struct limiter *limiter)
{
    return (limiter->mode == UNCAP_AUTO || limiter->mode == UNCAP_WARP) &&
           limiter->stage != STAGE_SKIPPING;
}

/* How far into the frame the game believes itself to be at `time`. */
static int64_t reach_of(const struct limiter *limiter, struct game_time time)
{
    return time.ns - limiter->frame_start.game.ns + limiter->skipped_ns;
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
static bool is_debt(const struct limiter *limiter, enum wait_kind kind, struct game_time now,
                    struct game_time deadline)
{
    int64_t debt_ns = limiter->owed.ns - now.ns;
    int64_t beyond_ns = deadline.ns - limiter->owed.ns;
    if (debt_ns <= 0 || kind != limiter->owed_kind)
        return false;
    if (debt_ns <= PERIOD_MAX_NS)
        return beyond_ns > 0 &&
               beyond_ns + limiter->skipped_ns <= limiter->traces[kind].allowance_ns;
    /* Generous, since a miss here would freeze the game for the whole debt. */
    int64_t tolerance_ns = max64(PERIOD_MAX_NS, debt_ns / 2);
    return beyond_ns >= -debt_ns / 2 && beyond_ns <= tolerance_ns;
}

enum wait_plan limiter_plan(const struct limiter *limiter, enum wait_kind kind,
                            struct game_time now, struct game_time deadline)
{
    if (deadline.ns <= now.ns)
        return PLAN_WAIT;
    bool debt = is_debt(limiter, kind, now, deadline);
    if (limiter->mode == UNCAP_OFF)
        return debt ? PLAN_WARP : PLAN_WAIT;
    if (!debt && reach_of(limiter, deadline) > limiter->traces[kind].allowance_ns)
        return PLAN_WAIT;
    return limiter->mode == UNCAP_WARP || is_warping(limiter) ? PLAN_WARP : PLAN_SKIP;
}

void limiter_expired(struct limiter *limiter, enum wait_kind kind, enum wait_plan plan,
                     struct game_time start, struct game_time deadline, int64_t waited_ns)
{
    if (deadline.ns <= start.ns)
        return;
    int64_t reach_ns = reach_of(limiter, deadline);
    if (plan != PLAN_WAIT && reach_ns > PERIOD_MAX_NS)
        reach_ns = min64(deadline.ns - limiter->owed.ns, PERIOD_MAX_NS);
    note_reach(limiter, kind, reach_ns);

    if (plan == PLAN_SKIP) {
        limiter->skipped_ns += deadline.ns - start.ns;
        if (deadline.ns > limiter->skip_to.ns) {
            limiter->skip_to = deadline;
            limiter->owed_kind = kind;
        }
    } else if (plan == PLAN_WAIT && limiter->skipped_ns > 0 && limiter->read_since_wait) {
        limiter->held_ns += waited_ns; /* it saw that no time had passed, and waited again */
    }
    limiter->read_since_wait = false;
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
    return is_limiter && is_warping(limiter) ? SPIN_STEP_NS : 0;
}

static void enter_stage(struct limiter *limiter, enum limiter_stage stage)
{
    limiter->stage = stage;
    limiter->streak = 0;
    limiter->streak_ns = 0;
}

/* Code that polls a worker or profiles itself looks like a limiter that re-checks the clock, so
 * warping has to prove itself: it stays only if it makes frames shorter. */
static bool weigh_frame(struct limiter *limiter, int64_t length_ns, int64_t work_ns)
{
    if (limiter->stage == STAGE_WARPING)
        return false;
    if (limiter->stage == STAGE_SKIPPING) {
        if (length_ns > PERIOD_MAX_NS || limiter->held_ns < max64(HELD_MIN_NS, work_ns / 5)) {
            if (limiter->streak > 0) {
                limiter->streak_ns -= limiter->streak_ns / limiter->streak;
                limiter->streak--;
            }
            return false;
        }
        limiter->streak_ns += work_ns;
        if (++limiter->streak >= EVIDENCE_FRAMES << limiter->patience) {
            limiter->before_ns = limiter->streak_ns / limiter->streak;
            enter_stage(limiter, STAGE_TRIAL);
        }
        return false;
    }
    /* Clamped, so that one hitch does not decide the trial. */
    limiter->streak_ns += min64(work_ns, limiter->before_ns * 3 / 2);
    if (++limiter->streak < EVIDENCE_FRAMES)
        return false;
    bool gained = limiter->streak_ns / limiter->streak < limiter->before_ns * 85 / 100;
    if (!gained)
        limiter->patience = (int)min64(limiter->patience + 2, PATIENCE_MAX);
    enter_stage(limiter, gained ? STAGE_WARPING : STAGE_SKIPPING);
    return gained;
}

bool limiter_frame(struct limiter *limiter, enum uncap mode, struct moment now, int64_t work_ns)
{
    int64_t length_ns = now.game.ns - limiter->frame_start.game.ns;
    bool may_warp = mode == UNCAP_AUTO || mode == UNCAP_WARP;
    bool proved = may_warp && weigh_frame(limiter, length_ns, work_ns);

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
    limiter->owed = limiter->skip_to;
    limiter->skipped_ns = 0;
    limiter->held_ns = 0;
    limiter->reads_in_row = 0;
    return proved;
}
