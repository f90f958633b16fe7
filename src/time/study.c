#include "time/study.h"

#include <stdlib.h>

/* A jump is a third of the loop's time, so that after both jumps some of it is left. A step is so
 * much smaller that the errors of three measurements cannot add up to half a jump. */
#define JUMP_PARTS 3
#define STEP_PARTS 24
/* On a busy machine, a delay between the loop and a fresh read can pass for either other anchor. So
 * those need more experiments that agree. */
#define FRESH_AGREEMENTS 2
#define OTHER_AGREEMENTS 3
#define FRAMES_MAX 40
/* A loop that has waited within this many reads is stepped just after a wait, where it checks. */
#define TURN_READS_MAX 8
/* A witness is near if it is no further down the stack than the loop, or at most this much further
 * in the same function. */
#define NEAR_BYTES 192

void study_begin(struct study *study, const struct clock_read *target, int64_t frame_ns,
                 int64_t waited_ns)
{
    *study = (struct study){
        .target = *target,
        .lead_max_ns = 2 * frame_ns,
        .waited_ns = waited_ns,
        .reads_since_wait = TURN_READS_MAX,

    };
}

void study_retarget(struct study *study, const struct clock_read *target)
{
    if (study->frame.steps == 0)
        study->target = *target;
}

/* It is a whole number of milliseconds, because many limiters count those. */
static int64_t jump_ns(const struct study *study)
{
    return max64(study->waited_ns / JUMP_PARTS / NS_PER_MS, 1) * NS_PER_MS;
}

/* A runtime's sleep may be a loop of its own inside the limiter's, which counts only whole
 * milliseconds, and so would never see smaller steps. */
static int64_t step_ns(const struct study *study)
{
    bool is_nested = study->loop.functions.count > 1 && study->reads_since_wait < TURN_READS_MAX;
    return max64(study->waited_ns / STEP_PARTS, is_nested ? NS_PER_MS : 0);
}

static bool has_failed(const struct study *study)
{
    return study->lead_ns > study->lead_max_ns;
}

void study_handover(struct study *study)
{
    const struct study_stretch *stretch = &study->stretch;
    if (stretch->witness > study->frame.witness)
        study->frame.witness = stretch->witness;
    study->shares_sites |= site_sets_overlap(&study->loop.own_sites, &stretch->others);
    study->stretch = (struct study_stretch){0};
}

/* The reads before a frame's first step lead into the loop. Those between two steps are in it. */
static void step(struct study *study, const struct clock_read *read)
{
    struct study_frame *frame = &study->frame;
    site_set_add_all(&study->loop.own_sites, &study->stretch.others);
    if (study->stretch.follows_step) {
        site_set_add_all(&study->loop.sites, &study->stretch.others);
        site_set_add_all(&study->loop.functions, &study->stretch.functions);
    }
    study->stretch = (struct study_stretch){.follows_step = true};
    site_set_add(&study->stretch.turn, call_site_key(read->site));
    study->spin.reads = 0;

    if (frame->steps++ == 0)
        frame->first_step.ns = read->now.game.ns + study->lead_ns;
    frame->owes_jump = study->phase == PHASE_JUMP && frame->steps == 1;
    int64_t past_deadline_ns = study->last_end.ns + study->loop.period_ns + jump_ns(study);
    if (frame->owes_jump)
        study->lead_ns = max64(study->lead_ns, past_deadline_ns - read->now.game.ns);
    else
        study->lead_ns += step_ns(study);
    frame->last_step.ns = read->now.game.ns + study->lead_ns;
}

static enum witness witness_of(const struct clock_read *read, const struct clock_read *in_loop)
{
    bool has_same_function = read->site.return_address == in_loop->site.return_address;
    uintptr_t stack = (uintptr_t)read->site.stack + (has_same_function ? NEAR_BYTES : 0);
    if (read->epoch == in_loop->epoch && stack >= (uintptr_t)in_loop->site.stack)
        return WITNESS_NEAR;
    return has_same_function && read->is_by_program ? WITNESS_OWN : WITNESS_WEAK;
}

/* Any read of the turn that follows a step may be the one that ends the loop. */
static void note_site(struct study *study, const struct clock_read *read)
{
    struct study_stretch *stretch = &study->stretch;
    uint32_t key = call_site_key(read->site);
    site_set_add(&stretch->functions, call_site_function_key(read->site));
    if (stretch->follows_step && stretch->others.count == 0 &&
        site_set_has(&study->loop.sites, key) && !site_set_has(&stretch->turn, key)) {
        site_set_add(&stretch->turn, key);
        return;
    }
    site_set_add(&stretch->others, key);
    study->lead_ns += study->frame.owes_jump ? jump_ns(study) : 0;
    study->frame.owes_jump = false;
    enum witness witness = witness_of(read, &study->target);
    if (witness > stretch->witness)
        stretch->witness = witness;
}

int64_t study_read(struct study *study, const struct clock_read *read)
{
    if (spin_is_broken(&study->spin, &wait_loop_rule, read->now.real))
        study_handover(study);
    bool spins = spin_note_read(&study->spin, &wait_loop_rule, read->now.real);
    bool is_mid_turn = study->reads_since_wait > 0 && study->reads_since_wait < TURN_READS_MAX;
    study->reads_since_wait += study->reads_since_wait < TURN_READS_MAX;
    if (spins && !is_mid_turn && study->stretch.has_target && !has_failed(study))
        step(study, read);
    else
        note_site(study, read);
    study->stretch.has_target |= call_site_equals(read->site, study->target.site);
    return study->lead_ns;
}

bool study_owns_wait(const struct study *study, int64_t span_ns)
{
    return (study->stretch.has_target || study->stretch.follows_step) && !has_failed(study) &&
           span_ns <= 2 * study->lead_max_ns;
}

void study_skipped(struct study *study, struct real_time now)
{
    spin_bridge(&study->spin, now);
    study->reads_since_wait = 0;
}

static void note_anchor(struct study *study, int64_t since_jump_ns)
{
    int64_t shift_ns = since_jump_ns - study->loop.period_ns;
    enum anchor anchor = ANCHOR_EXIT;
    if (2 * llabs(shift_ns) > jump_ns(study))
        anchor = shift_ns > 0 ? ANCHOR_FRESH : ANCHOR_DEADLINE;
    study->agreements = anchor == study->loop.anchor ? study->agreements + 1 : 1;
    study->loop.anchor = anchor;
}

static enum study_phase next_phase(struct study *study, const struct study_frame *frame)
{
    int64_t since_ns = frame->last_step.ns - study->last_end.ns;
    if (frame->steps == 0 || (study->phase == PHASE_JUMP && frame->steps > 1))
        return PHASE_FIND_END;
    switch (study->phase) {
    case PHASE_FIND_END:
        return PHASE_FIND_PERIOD;
    case PHASE_FIND_PERIOD:
        study->is_shaky |=
            study->loop.period_ns && 2 * llabs(since_ns - study->loop.period_ns) > jump_ns(study);
        study->loop.period_ns = since_ns;
        study->waited_ns = frame->last_step.ns - frame->first_step.ns;
        return PHASE_JUMP;
    case PHASE_JUMP:
        return PHASE_COMPARE;
    default:
        note_anchor(study, since_ns);
        return study->loop.anchor == ANCHOR_FRESH ? PHASE_JUMP : PHASE_FIND_PERIOD;
    }
}

/* Returns the best witness that nearly all frames had. Now and then a read in the loop passes for
 * one, and a true one is missed if the game had little work to do. */
static enum witness usual_witness(const struct study *study)
{
    int frames = 0;
    for (enum witness witness = WITNESS_NONE; witness < WITNESS_NEAR; witness++) {
        frames += study->witnesses[witness];
        if (4 * frames >= study->frames)
            return witness;
    }
    return WITNESS_NEAR;
}

/* A limiter that remembers what it was told may hand it on as dt. Where it has sites of its own,
 * the nudger can give it a clock that never goes back, so that no harm comes of that. */
static enum verdict_on_loop conclude(struct study *study)
{
    struct wait_loop *loop = &study->loop;
    if (loop->anchor == ANCHOR_FRESH || study->shares_sites)
        loop->own_sites.count = 0;
    if (loop->anchor == ANCHOR_FRESH)
        return LOOP_CAN_BE_NUDGED;
    if (loop->anchor == ANCHOR_DEADLINE && usual_witness(study) >= WITNESS_OWN)
        return LOOP_CAN_BE_NUDGED;
    enum witness needed = loop->anchor == ANCHOR_EXIT ? WITNESS_NEAR : WITNESS_WEAK;
    bool has_other_read = usual_witness(study) >= needed || study->is_fed;
    return has_other_read && !study->shares_sites ? LOOP_MAY_GIVE_DT : LOOP_GIVES_DT;
}

enum verdict_on_loop study_end_frame(struct study *study)
{
    struct study_frame frame = study->frame;
    bool failed = has_failed(study);
    study->phase = next_phase(study, &frame);
    study->last_end = frame.last_step;
    study->lead_ns = 0;
    study->frame = (struct study_frame){.owes_jump = frame.owes_jump};
    study->stretch.follows_step = study->stretch.has_target = false;
    if (study->frames++ > 0 && frame.steps > 0)
        study->witnesses[frame.witness]++;
    if (failed || study->frames > FRAMES_MAX)
        return LOOP_UNKNOWN;
    int needed = study->loop.anchor == ANCHOR_FRESH ? FRESH_AGREEMENTS : OTHER_AGREEMENTS;
    return study->agreements < needed ? LOOP_UNDECIDED : conclude(study);
}
