#include "analysis/probe/verdict.h"

#include <math.h>
#include <string.h>

#include "analysis/probe/round_rate.h"

/* These tolerances are logarithms of ratios. Two rates within 1% are the same rate. */
#define SAME_RATE 0.01
/* Games that count whole milliseconds are off by up to 6%, so 8% is still the same speed. */
#define SAME_SPEED 0.08
/* A rate must be about 1.4 times the reference, or 0.7 times, for an estimate to tell anything,
 * because an estimated speed may be off by as much. */
#define TELLING_RATE 0.35
#define SAME_ROUGH_SPEED 0.36
/* An estimate that is further off than this is not called wrong yet, but nor is it called right. */
#define RIGHT_ROUGH_SPEED 0.25
/* No tick runs ahead of both the frames and the clock, except by rounding its step. */
#define ROUNDED_SPEED 0.3
/* An estimated speed is easily mistaken at a rate that is this near to the reference. */
#define NEAR_RATE 0.5
/* A scene is mixed if the share of it that follows frames lies between these. They are lopsided
 * because a small part that follows frames spoils a scene, while a small part that follows time,
 * such as a clock on the screen, does not redeem one. */
#define SPLIT_LOCKED_MIN 0.08
#define SPLIT_LOCKED_MAX 0.75

struct findings findings_new(const double *rates, int count)
{
    struct findings findings = {
        .limit.fps = NAN,
        .scene_from_s = NAN,
        .scene_to_s = NAN,
        .rate_count = count,
        .locked_share = NAN,
        .tick_fps = NAN,
    };
    for (int i = 0; i < count; i++)
        findings.rates[i] = (struct rate){rates[i], NAN, NAN, NAN};
    return findings;
}

static double log_ratio(const struct findings *findings, double fps)
{
    return log(fps / limit_reference_fps(findings->limit));
}

bool findings_is_reference(const struct findings *findings, double fps)
{
    return fabs(log_ratio(findings, fps)) < SAME_RATE;
}

static bool is_above_rechecking_limit(const struct findings *findings, double fps)
{
    return findings->limit.rechecks && log_ratio(findings, fps) >= SAME_RATE;
}

enum uncap findings_uncap_at(const struct findings *findings, double fps)
{
    struct limit limit = findings->limit;
    if (isnan(limit.fps) || limit.kind == LIMIT_SOUND || log_ratio(findings, fps) < SAME_RATE)
        return UNCAP_OFF;
    if (!limit.rechecks)
        return UNCAP_SKIP;
    if (limit.loop == LOOP_UNDECIDED)
        return UNCAP_OFF;
    return loop_can_be_nudged(limit.loop) ? UNCAP_NUDGE : UNCAP_WARP;
}

bool findings_needs_nudges(const struct findings *findings)
{
    double highest = findings->rates[findings->rate_count - 1].fps;
    return findings_uncap_at(findings, highest) == UNCAP_NUDGE;
}

bool findings_is_barred(const struct findings *findings, double fps)
{
    return is_above_rechecking_limit(findings, fps) && !loop_can_be_nudged(findings->limit.loop);
}

void findings_plan(struct findings *findings)
{
    struct rate *rates = findings->rates;
    for (int i = 0; i < findings->rate_count; i++) {
        if (!is_above_rechecking_limit(findings, rates[i].fps) &&
            fabs(log_ratio(findings, rates[i].fps)) >= TELLING_RATE)
            return;
    }
    memmove(rates + 1, rates, (size_t)findings->rate_count++ * sizeof(*rates));
    rates[0] = (struct rate){round(limit_reference_fps(findings->limit) * 6) / 10, NAN, NAN, NAN};
}

bool findings_was_reached(const struct rate *rate)
{
    return log(rate->fps / rate->reached) < SAME_SPEED;
}

bool findings_note_reached(struct rate *rate, double fps)
{
    rate->reached = fps;
    return findings_was_reached(rate);
}

enum behaviour {
    UNTOLD,
    HURRIED,
    RIGHT,
    LOCKED,
    OTHER,
};

static bool may_be_hurried(const struct findings *findings, const struct rate *rate)
{
    return is_above_rechecking_limit(findings, rate->fps) &&
           findings->limit.loop != LOOP_CAN_BE_NUDGED && rate->speed > 1;
}

static bool has_far_speed(const struct findings *findings)
{
    for (int i = 0; i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        if (!isnan(rate->speed) && !may_be_hurried(findings, rate) &&
            fabs(log_ratio(findings, rate->fps)) > NEAR_RATE)
            return true;
    }
    return false;
}

/* Judges an estimated speed by the power with which it follows the rate. That power is 0 if the
 * speed is right, and 1 if the game is frame-locked. */
static enum behaviour rough_behaviour(const struct findings *findings, double speed, double ratio)
{
    if (fabs(ratio) < TELLING_RATE)
        return UNTOLD;
    double power = log(speed) / ratio;
    double outwards = SAME_ROUGH_SPEED / fabs(ratio);
    double inwards = fmin(outwards, 0.45);
    if (fabs(ratio) <= NEAR_RATE)
        inwards = has_far_speed(findings) ? 0.12 : 0.4;
    if (power > -outwards && power < inwards)
        return fabs(log(speed)) < RIGHT_ROUGH_SPEED ? RIGHT : UNTOLD;
    if (power > 1 - fmax(inwards, fabs(ratio) > NEAR_RATE ? 0.3 : 0) &&
        power < 1 + fmax(outwards, 0.3))
        return LOCKED;
    /* A game may plausibly lag behind. An estimate which says that it runs ahead of both frames and
     * time is more likely wrong. */
    return fabs(ratio) > NEAR_RATE && (speed < 1 || (power > 0 && power < 1)) ? OTHER : UNTOLD;
}

static enum behaviour measured_behaviour(const struct findings *findings, const struct rate *rate)
{
    double ratio = log_ratio(findings, rate->fps);
    if (isnan(rate->speed) || fabs(ratio) < 2 * SAME_SPEED)
        return UNTOLD;
    if (findings->method == METHOD_MOTION)
        return rough_behaviour(findings, rate->speed, ratio);
    if (fabs(log(rate->speed)) < SAME_SPEED)
        return RIGHT;
    return fabs(log(rate->speed) - ratio) < SAME_SPEED ? LOCKED : OTHER;
}

static enum behaviour behaviour_at(const struct findings *findings, const struct rate *rate)
{
    enum behaviour behaviour = measured_behaviour(findings, rate);
    bool is_warped = findings_uncap_at(findings, rate->fps) == UNCAP_WARP;
    return (behaviour > RIGHT || is_warped) && may_be_hurried(findings, rate) ? HURRIED : behaviour;
}

bool findings_was_hurried(const struct findings *findings, const struct rate *rate)
{
    return behaviour_at(findings, rate) == HURRIED;
}

void findings_doubt_nudges(struct findings *findings)
{
    const struct rate *lowest = findings->rates;
    const struct rate *end = lowest + findings->rate_count;
    while (lowest + 1 < end && isnan(lowest->speed))
        lowest++;
    double ratio = log_ratio(findings, lowest->fps);
    if (findings->limit.loop != LOOP_CAN_BE_NUDGED || ratio > -SAME_RATE ||
        !(log(lowest->speed) > ratio / 2))
        return;
    for (const struct rate *rate = lowest; rate < end; rate++) {
        if (rate->speed > 1 && behaviour_at(findings, rate) > RIGHT)
            findings->limit.loop = LOOP_MAY_GIVE_DT;
    }
}

bool findings_can_tell(const struct findings *findings, const struct rate *rate)
{
    return findings_was_reached(rate) && fabs(log_ratio(findings, rate->fps)) >= TELLING_RATE &&
           (!is_above_rechecking_limit(findings, rate->fps) ||
            findings->limit.loop == LOOP_CAN_BE_NUDGED);
}

bool findings_tells(const struct findings *findings, const struct rate *rate)
{
    return behaviour_at(findings, rate) >= RIGHT;
}

bool findings_is_near(const struct findings *findings, const struct rate *rate)
{
    return fabs(log_ratio(findings, rate->fps)) <= NEAR_RATE;
}

bool findings_is_wrong(const struct findings *findings, const struct rate *rate)
{
    return behaviour_at(findings, rate) > RIGHT;
}

static bool is_locked_beyond(const struct findings *findings, const struct rate *rate,
                             int direction)
{
    ptrdiff_t next = rate - findings->rates + direction;
    const struct rate *outer =
        next >= 0 && next < findings->rate_count ? &findings->rates[next] : rate;
    return fabs(log(outer->speed / outer->fps * rate->fps / rate->speed)) < SAME_SPEED;
}

/* Returns the furthest rate from the reference, in one direction, at which the speed is right.
 * Beyond that a game is usually frame-locked, as when it clamps its step, so the first wrong speed
 * tells where the change came. */
static double right_until(const struct findings *findings, int direction)
{
    double end = limit_reference_fps(findings->limit);
    for (int n = 0; n < findings->rate_count; n++) {
        const struct rate *rate =
            &findings->rates[direction > 0 ? n : findings->rate_count - 1 - n];
        enum behaviour behaviour = behaviour_at(findings, rate);
        if (log_ratio(findings, rate->fps) * direction <= 0 || behaviour == UNTOLD)
            continue;
        if (behaviour != RIGHT) {
            double change_fps = rate->fps / rate->speed;
            bool is_between =
                (change_fps - end) * direction > 0 && (rate->fps - change_fps) * direction > 0;
            return behaviour == OTHER && is_between && is_locked_beyond(findings, rate, direction)
                       ? change_fps
                       : end;
        }
        end = rate->fps;
    }
    return end;
}

static enum verdict verdict_of(const struct findings *findings)
{
    int counts[OTHER + 1] = {0};
    for (int i = 0; i < findings->rate_count; i++)
        counts[behaviour_at(findings, &findings->rates[i])]++;
    if (counts[RIGHT] + counts[LOCKED] + (findings->method == METHOD_MOTION ? 0 : counts[OTHER]) ==
        0)
        return VERDICT_INCONCLUSIVE;
    if (counts[OTHER] || (counts[RIGHT] && counts[LOCKED]))
        return VERDICT_MIXED;
    return counts[RIGHT] ? VERDICT_TIME_BASED : VERDICT_FRAME_LOCKED;
}

static const struct rate *first_drift(const struct findings *findings)
{
    const struct rate *first = NULL;
    for (int i = 0; findings->control == RUNS_IDENTICAL && i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        if (behaviour_at(findings, rate) == RIGHT && !isnan(rate->drift_s) &&
            (!first || rate->drift_s < first->drift_s))
            first = rate;
    }
    return first;
}

static bool was_asked_for(const struct findings *findings, double fps)
{
    for (int i = 0; i < findings->rate_count; i++) {
        if (findings->rates[i].fps == fps)
            return true;
    }
    return false;
}

/* A spin ends up to two of the clock's steps late, which would turn 30 FPS into 29.97. */
static double meant_rate(struct limit limit, double fps)
{
    bool spins = limit.kind == LIMIT_SPIN || limit.kind == LIMIT_SLEEP_AND_SPIN;
    double late_ns = 1e9 / fps - 1e9 / ceil(fps);
    return round_rate(spins && late_ns <= 2 * PROBE_SPIN_STEP_NS ? ceil(fps) : fps);
}

static void suggest(struct findings *findings)
{
    double reference = limit_reference_fps(findings->limit);
    /* No method lifts a wait for sound. */
    if (findings->limit.kind == LIMIT_SOUND) {
        findings->suggest_fps = round_rate(reference);
        return;
    }
    /* The rate that such a game was made for is not known. */
    if (findings->limit.pause_s > 0 && findings->verdict != VERDICT_TIME_BASED)
        return;
    double fps = findings->drift ? reference : findings->right_to_fps;
    if (findings->tick_fps < fps)
        fps = fmax(findings->tick_fps, reference);
    fps = fmin(fps, physics_safe_fps(&findings->physics, reference));
    findings->suggest_fps = was_asked_for(findings, fps) ? fps : meant_rate(findings->limit, fps);
    findings->suggest_uncap =
        log(fps / reference) > SAME_SPEED ? findings_uncap_at(findings, fps) : UNCAP_OFF;
}

/* Warping moves the clock over each wait, as the probe does at the reference rate. The game plays
 * that very run, and only its frames are shown sooner, so these rates need no run of their own. */
static void add_warped_speeds(struct findings *findings)
{
    for (struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        if (findings_uncap_at(findings, rate->fps) == UNCAP_WARP)
            *rate = (struct rate){rate->fps, rate->fps, rate->fps / findings->limit.fps, NAN};
    }
}

/* A scene that stood still until it got input has kept its speed wherever that input showed the
 * same pictures at the same moments. */
static void add_speeds_from_input(struct findings *findings)
{
    if (findings->doubt != DOUBT_STATIC || physics_outcome(&findings->physics) != PHYSICS_SAME)
        return;
    findings->doubt = DOUBT_NONE;
    findings->method = METHOD_MATCH;
    for (int i = 0; i < findings->rate_count; i++) {
        struct rate *rate = &findings->rates[i];
        if (findings->physics.rates[i].outcome == PHYSICS_SAME ||
            findings_is_reference(findings, rate->fps))
            *rate = (struct rate){rate->fps, rate->fps, 1, NAN};
    }
}

bool findings_has_impossible_speed(const struct findings *findings)
{
    for (int i = 0; i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        if (log(rate->speed) > fmax(log_ratio(findings, rate->fps), 0) + ROUNDED_SPEED)
            return true;
    }
    return false;
}

/* An estimate that did not count for the verdict is shown only if it bears the verdict out. */
static void hide_doubtful_speeds(struct findings *findings)
{
    for (struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        double expected =
            findings->verdict == VERDICT_FRAME_LOCKED ? log_ratio(findings, rate->fps) : 0;
        if (behaviour_at(findings, rate) == UNTOLD &&
            fabs(log(rate->speed) - expected) >= RIGHT_ROUGH_SPEED)
            rate->speed = NAN;
    }
}

void verdict_reach(struct findings *findings)
{
    add_speeds_from_input(findings);
    add_warped_speeds(findings);
    findings_doubt_nudges(findings);
    if (!findings->doubt && findings->method == METHOD_MATCH &&
        findings_has_impossible_speed(findings))
        findings->doubt = DOUBT_MISMATCH;
    findings->verdict = findings->doubt ? VERDICT_INCONCLUSIVE : verdict_of(findings);
    findings->right_from_fps = findings->right_to_fps = findings->suggest_fps = NAN;
    findings->drift = NULL;
    findings->is_split = false;
    if (findings->verdict == VERDICT_INCONCLUSIVE) {
        findings->doubt = findings->doubt ? findings->doubt : DOUBT_UNCLEAR;
        /* A program that sets its sound against its clock drops frames under the probe's clock. */
        if (findings->limit.kind == LIMIT_SOUND && findings->doubt != DOUBT_STATIC)
            findings->limit.fps = NAN;
        return;
    }
    if (findings->method == METHOD_MOTION)
        hide_doubtful_speeds(findings);
    if (findings->verdict != VERDICT_TIME_BASED)
        findings->tick_fps = NAN;
    findings->is_split = findings->verdict != VERDICT_MIXED &&
                         findings->locked_share >= SPLIT_LOCKED_MIN &&
                         findings->locked_share <= SPLIT_LOCKED_MAX;
    if (findings->is_split) {
        findings->verdict = VERDICT_MIXED;
        findings->right_from_fps = findings->right_to_fps = limit_reference_fps(findings->limit);
    } else {
        findings->right_from_fps = right_until(findings, -1);
        findings->right_to_fps = right_until(findings, 1);
        findings->drift = first_drift(findings);
    }
    suggest(findings);
}

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"inconclusive", "frame-locked", "time-based",
                                                     "mixed"};
    return names[verdict];
}
