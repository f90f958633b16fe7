#include "time/limiter.h"

#define ALLOWANCE_SLACK_NS (2 * NS_PER_MS)
/* A kind of wait counts as a limiter once it has timed out in this many recent frames. */
#define RECURRENCE 3
/* A wait that is this many times longer than any cut so far in its frame is a different wait. */
#define STANDS_OUT 4
/* If a game that owes sleep loses this much time in one frame, it is waiting out its debt. A loop
 * that does not spin gets longer, since a game that is loading waits in the same way. */
#define FROZEN_SPIN_NS (50 * NS_PER_MS)
#define FROZEN_NS NS_PER_S
#define MOVED_NS (10 * NS_PER_MS)
/* While warping, each read of a spin moves the clock by this much. */
#define SPIN_STEP_NS (100 * NS_PER_US)
/* Skipping has failed in a frame that loses this much time, and this part of its work, to the
 * limiter. After EVIDENCE_FRAMES such frames the next stage is tried. PROOF_FRAMES good frames
 * confirm warping, and as many bad ones end it, or end nudging. */
#define LOST_MIN_NS NS_PER_MS
#define LOST_MIN_PARTS 10
#define EVIDENCE_FRAMES 4
#define PROOF_FRAMES 8
#define TRIAL_FAILURES 2
#define BACKOFF_MAX 12
/* A study may have failed or been misled because the machine was busy. It is then repeated after
 * this many warped frames, and from there ever more rarely. */
#define RESTUDY_FRAMES 256
#define USUAL_PERIOD_NS (NS_PER_S / 30)

/* A spin is suspected early, because a study or a trial checks it before the game is misled. */
static const struct spin_rule spin_rule = {.gap_ns = 100 * NS_PER_US, .reads = 32};

static bool is_warping(const struct limiter *limiter)
{
    return limiter->stage == STAGE_TRIAL || limiter->stage == STAGE_WARPING;
}

/* Whether the game has read the clock since a wait was cut, and so knows that it took no time. */
static bool is_rechecking(const struct limiter *limiter)
{
    return limiter->tally.cut_ns > 0 && limiter->read_since_wait;
}

static void note_reach(struct limiter *limiter, enum wait_kind kind, int64_t reach_ns)
{
    int32_t *sample = &limiter->traces[kind].reach_ns[limiter->frame % LIMITER_HISTORY];
    if (reach_ns > *sample && reach_ns <= LIMITER_PERIOD_MAX_NS)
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

static bool is_loop_wait(const struct limiter *limiter, int64_t span_ns)
{
    return nudger_owns_wait(&limiter->nudger, span_ns) ||
           (limiter->stage == STAGE_STUDY && study_owns_wait(&limiter->study, span_ns));
}

enum wait_plan limiter_plan(struct limiter *limiter, enum wait_kind kind, struct game_time now,
                            struct game_time *deadline)
{
    int64_t span_ns = deadline->ns - now.ns;
    if (span_ns <= 0)
        return PLAN_WAIT;
    if (is_loop_wait(limiter, span_ns))
        return PLAN_SKIP;
    int64_t allowance_ns = limiter->traces[kind].allowance_ns;
    bool is_debt = debt_is_asked_for(&limiter->debt, kind, now, *deadline, allowance_ns);
    if (limiter->mode == UNCAP_OFF) {
        if (is_debt)
            *deadline = debt_forgive(&limiter->debt, kind, now, *deadline);
        return PLAN_WAIT;
    }
    /* A loop of short waits uses up the frame's allowance. A long wait after it is still cut. */
    bool has_room = limiter->tally.cut_ns < allowance_ns ||
                    span_ns >= STANDS_OUT * limiter->tally.longest_cut_ns;
    if (!is_debt && !(has_room && deadline->ns - limiter->frame_start.game.ns <= allowance_ns))
        return PLAN_WAIT;
    /* `auto` always skips a frame's first wait, so warping ends if the game stops re-checking. */
    bool warps = limiter->mode == UNCAP_WARP || (is_warping(limiter) && is_rechecking(limiter));
    return warps ? PLAN_WARP : PLAN_SKIP;
}

/* Returns how far the game's deadline has run ahead, if that is more than one frame could be. */
static struct game_time deadline_ahead(const struct limiter *limiter, struct game_time now)
{
    int64_t ahead_ns = max64(limiter->debt.owed.until.ns, limiter->nudger.anchor.ns);
    return (struct game_time){ahead_ns - now.ns > LIMITER_PERIOD_MAX_NS ? ahead_ns : 0};
}

/* The thread has lost time after its latest read. A game whose deadline has run ahead may wait for
 * it in a loop that we do not know yet, as in a pause menu. */
static void note_loss(struct limiter *limiter, int64_t lost_ns, int64_t frozen_ns)
{
    const struct clock_read *read = &limiter->last_read;
    bool is_suspect = call_site_equals(read->site, limiter->suspect.site);
    limiter->suspicion_ns += is_suspect ? lost_ns : -lost_ns;
    if (limiter->suspicion_ns < 0) {
        limiter->suspect = *read;
        limiter->suspicion_ns = -limiter->suspicion_ns;
    }
    limiter->tally.lost_ns += lost_ns;
    if (nudger_has_moved_to(&limiter->nudger, read))
        frozen_ns = MOVED_NS;
    struct game_time deadline = deadline_ahead(limiter, read->now.game);
    if (deadline.ns && limiter->tally.lost_ns > frozen_ns && limiter->mode != UNCAP_SKIP)
        nudger_adopt(&limiter->nudger, read, deadline, USUAL_PERIOD_NS);
}

static void note_warp(struct limiter *limiter)
{
    limiter->tally.was_warped = true;
    limiter->tally.warped_in_loop |=
        site_set_has(&limiter->study.loop.sites, call_site_key(limiter->last_read.site));
}

void limiter_expired(struct limiter *limiter, enum wait_kind kind, enum wait_plan plan,
                     struct moment start, struct game_time deadline, struct real_time now)
{
    int64_t span_ns = deadline.ns - start.game.ns;
    if (span_ns <= 0)
        return;
    int64_t reach_ns = deadline.ns - limiter->frame_start.game.ns;
    if (plan != PLAN_WAIT && reach_ns > LIMITER_PERIOD_MAX_NS)
        reach_ns = min64(deadline.ns - limiter->debt.owed.until.ns, LIMITER_PERIOD_MAX_NS);
    note_reach(limiter, kind, reach_ns);

    bool in_debt = deadline_ahead(limiter, deadline).ns && limiter->read_since_wait;
    if (plan == PLAN_WAIT && span_ns <= LIMITER_PERIOD_MAX_NS &&
        (is_rechecking(limiter) || in_debt))
        note_loss(limiter, now.ns - start.real.ns, FROZEN_NS);
    if (plan != PLAN_WAIT) {
        limiter->tally.cut_ns += span_ns;
        limiter->tally.longest_cut_ns = max64(limiter->tally.longest_cut_ns, span_ns);
    }
    if (plan == PLAN_WARP)
        note_warp(limiter);
    if (plan == PLAN_SKIP) {
        if (limiter->mode != UNCAP_OFF)
            debt_note_skip(&limiter->debt, kind, start.game, deadline);
        study_skipped(&limiter->study, now);
        nudger_skipped(&limiter->nudger, now);
    }
    limiter->read_since_wait = false;
}

/* Returns how far to move the clock for a read that is part of a spin. */
static int64_t note_spin(struct limiter *limiter, struct moment now)
{
    int64_t reach_ns = now.game.ns - limiter->frame_start.game.ns;
    note_loss(limiter, limiter->spin.last_gap_ns, FROZEN_SPIN_NS);
    note_reach(limiter, WAIT_SPIN, reach_ns);
    if (!is_warping(limiter) || reach_ns >= limiter->traces[WAIT_SPIN].allowance_ns)
        return 0;
    note_warp(limiter);
    return SPIN_STEP_NS;
}

struct limiter_answer limiter_clock_read(struct limiter *limiter, const struct clock_read *read)
{
    struct limiter_answer answer = {.nudge = nudger_read(&limiter->nudger, read)};
    limiter->last_read = *read;
    limiter->read_since_wait = true;
    limiter->tally.was_nudged |= answer.nudge.lead_ns > 0;
    if (limiter->stage == STAGE_STUDY)
        answer.nudge.lead_ns += study_read(&limiter->study, read);
    /* The nudger knows this loop, and is holding it back on purpose. */
    if (limiter->nudger.is_in_loop && !limiter->nudger.lifts)
        return answer;
    if (spin_note_read(&limiter->spin, &spin_rule, read->now.real))
        answer.warp_ns = note_spin(limiter, read->now);
    return answer;
}

void limiter_handover(struct limiter *limiter)
{
    if (limiter->stage == STAGE_STUDY)
        study_handover(&limiter->study);
}

static void enter_stage(struct limiter *limiter, enum limiter_stage stage)
{
    limiter->stage = stage;
    limiter->evidence = 0;
    limiter->failures = 0;
    limiter->shortfall_ns = 0;
    limiter->suspicion_ns = 0;
}

static void back_off(struct limiter *limiter)
{
    limiter->backoff = (int)min64(limiter->backoff + 2, BACKOFF_MAX);
    enter_stage(limiter, STAGE_SKIPPING);
}

static void weigh_skipping(struct limiter *limiter, int64_t length_ns, int64_t work_ns)
{
    int64_t lost_ns = limiter->tally.lost_ns;
    if (length_ns > LIMITER_PERIOD_MAX_NS ||
        lost_ns < max64(LOST_MIN_NS, work_ns / LOST_MIN_PARTS)) {
        limiter->evidence -= limiter->evidence > 0;
        return;
    }
    limiter->lost_before_ns = limiter->evidence ? min64(limiter->lost_before_ns, lost_ns) : lost_ns;
    if (++limiter->evidence < EVIDENCE_FRAMES << limiter->backoff)
        return;
    enter_stage(limiter, limiter->mode == UNCAP_WARP ? STAGE_TRIAL : STAGE_STUDY);
    limiter->verdict = LOOP_UNDECIDED;
    study_begin(&limiter->study, &limiter->suspect, length_ns,
                (int64_t)((double)lost_ns * limiter->frame_start.speed));
}

static void weigh_study(struct limiter *limiter, struct game_time now)
{
    if (limiter->tally.lost_ns >= LOST_MIN_NS)
        study_retarget(&limiter->study, &limiter->suspect);
    limiter->suspicion_ns = 0;
    limiter->verdict = study_end_frame(&limiter->study);
    if (limiter->verdict == LOOP_CAN_BE_NUDGED || limiter->verdict == LOOP_MAY_GIVE_DT) {
        nudger_begin(&limiter->nudger, &limiter->study.loop, now);
        enter_stage(limiter, STAGE_NUDGING);
    } else if (limiter->verdict != LOOP_UNDECIDED && limiter->mode == UNCAP_AUTO) {
        enter_stage(limiter, STAGE_TRIAL);
    } else if (limiter->verdict != LOOP_UNDECIDED) {
        back_off(limiter);
    }
}

static bool has_gained(const struct limiter *limiter)
{
    return limiter->tally.lost_ns <= limiter->lost_before_ns / 2;
}

/* A limiter may let a few frames through, and then take all of that time back in one. So good
 * frames wipe out failures only when they have made up for them. */
static void count_failures(struct limiter *limiter, bool has_failed)
{
    int64_t allowed_ns = limiter->lost_before_ns / 2;
    limiter->shortfall_ns = clamp64(limiter->shortfall_ns + limiter->tally.lost_ns - allowed_ns, 0,
                                    PROOF_FRAMES * allowed_ns);
    if (has_failed)
        limiter->failures++;
    else if (limiter->shortfall_ns == 0)
        limiter->failures = 0;
}

static void weigh_nudging(struct limiter *limiter)
{
    count_failures(limiter, !has_gained(limiter));
    limiter->evidence += limiter->failures == 0 && limiter->evidence < PROOF_FRAMES;
    if (limiter->evidence == PROOF_FRAMES)
        limiter->backoff = 0;
    if (limiter->failures < EVIDENCE_FRAMES)
        return;
    if (limiter->evidence == PROOF_FRAMES)
        enter_stage(limiter, STAGE_SKIPPING);
    else if (limiter->mode == UNCAP_AUTO)
        enter_stage(limiter, STAGE_TRIAL);
    else
        back_off(limiter);
}

/* Code that polls a worker, or profiles itself, looks like a limiter that re-checks the clock.
 * Moving the clock does not make such code any quicker, so warping goes on only while it saves
 * time. */
static void weigh_trial(struct limiter *limiter)
{
    if (!has_gained(limiter)) {
        if (++limiter->failures >= TRIAL_FAILURES)
            back_off(limiter);
    } else if (++limiter->evidence >= PROOF_FRAMES) {
        limiter->backoff = 0;
        enter_stage(limiter, STAGE_WARPING);
    }
}

/* A level may have another limiter than the menu had, and deserves a study of its own. */
static void weigh_warping(struct limiter *limiter)
{
    bool is_other = limiter->tally.was_warped && !limiter->tally.warped_in_loop &&
                    limiter->verdict == LOOP_GIVES_DT;
    bool is_sure = limiter->verdict == LOOP_GIVES_DT && !limiter->study.is_shaky;
    if (limiter->mode == UNCAP_AUTO && !is_sure &&
        ++limiter->evidence > RESTUDY_FRAMES << limiter->restudies) {
        limiter->restudies = (int)min64(limiter->restudies + 2, BACKOFF_MAX);
        enter_stage(limiter, STAGE_SKIPPING);
        return;
    }
    count_failures(limiter, !has_gained(limiter) || is_other);
    if (limiter->failures < PROOF_FRAMES)
        return;
    if (is_other)
        enter_stage(limiter, STAGE_SKIPPING);
    else
        back_off(limiter);
}

static void weigh(struct limiter *limiter, struct moment now, int64_t work_ns)
{
    switch (limiter->stage) {
    case STAGE_SKIPPING:
        if (limiter->mode != UNCAP_OFF && limiter->mode != UNCAP_SKIP)
            weigh_skipping(limiter, now.game.ns - limiter->frame_start.game.ns, work_ns);
        break;
    case STAGE_STUDY:
        weigh_study(limiter, now.game);
        break;
    case STAGE_NUDGING:
        weigh_nudging(limiter);
        break;
    case STAGE_TRIAL:
        weigh_trial(limiter);
        break;
    case STAGE_WARPING:
        weigh_warping(limiter);
        break;
    }
}

static struct limiter_report report_on_frame(const struct limiter *limiter)
{
    const struct limiter_tally *tally = &limiter->tally;
    struct limiter_report report = {
        .is_settled = limiter->stage != STAGE_STUDY && limiter->stage != STAGE_TRIAL,
        .lost_ns = tally->lost_ns,
        .catch_up_ns = limiter->stage == STAGE_STUDY ? limiter->study.lead_ns : 0,
    };
    if (tally->was_warped)
        report.method = UNCAP_WARP;
    else if (tally->was_nudged && limiter->nudger.lifts)
        report.method = UNCAP_NUDGE;
    else if (tally->cut_ns > 0 && tally->lost_ns < LOST_MIN_NS && limiter->mode != UNCAP_OFF)
        report.method = UNCAP_SKIP;
    return report;
}

static void update_allowances(struct limiter *limiter, int64_t length_ns)
{
    limiter->frame++;
    for (int kind = 0; kind < WAIT_KIND_COUNT; kind++) {
        struct limiter_trace *trace = &limiter->traces[kind];
        /* When the game's work shrinks, its limiter waits longer by up to a frame's length. */
        int64_t usual_ns = usual_reach(trace);
        int64_t allowance_ns = usual_ns * 3 / 2 + length_ns + ALLOWANCE_SLACK_NS;
        trace->allowance_ns = usual_ns ? (int32_t)min64(allowance_ns, LIMITER_PERIOD_MAX_NS) : 0;
        trace->reach_ns[limiter->frame % LIMITER_HISTORY] = 0;
    }
}

/* A nudger whose limiter has run ahead goes on under every method, because that limiter would
 * otherwise freeze the game. A limiter that was nudged before is nudged again without a study. */
static void set_mode(struct limiter *limiter, enum uncap mode, struct game_time now)
{
    bool may_nudge = mode == UNCAP_AUTO || mode == UNCAP_NUDGE;
    bool is_ahead = nudger_is_ahead(&limiter->nudger);
    if (mode != limiter->mode) {
        bool resumes = may_nudge && is_ahead;
        limiter->backoff = 0;
        enter_stage(limiter, resumes ? STAGE_NUDGING : STAGE_SKIPPING);
    }
    limiter->mode = mode;
    bool lifts = limiter->stage == STAGE_NUDGING || (is_ahead && (may_nudge || mode == UNCAP_WARP));
    nudger_end_frame(&limiter->nudger, lifts, now);
    debt_end_frame(&limiter->debt);
}

struct limiter_report limiter_frame(struct limiter *limiter, enum uncap mode, struct moment now,
                                    int64_t work_ns)
{
    struct limiter_report report = report_on_frame(limiter);
    now.game.ns += report.catch_up_ns;
    weigh(limiter, now, work_ns);
    update_allowances(limiter, now.game.ns - limiter->frame_start.game.ns);
    set_mode(limiter, mode, now.game);
    limiter->frame_start = now;
    limiter->tally = (struct limiter_tally){0};
    spin_reset(&limiter->spin);
    return report;
}

int64_t limiter_suspend(struct limiter *limiter, struct moment now)
{
    if (limiter->mode == UNCAP_OFF)
        return 0;
    int64_t catch_up_ns = report_on_frame(limiter).catch_up_ns;
    set_mode(limiter, UNCAP_OFF, now.game);
    limiter->tally = (struct limiter_tally){0};
    return catch_up_ns;
}
