#include "analysis/probe/estimate.h"

#include <math.h>

/* A scene that follows real time moves four times as far in a stalled frame, so a speed of about
 * two divides the cases. */
#define STALLED_SPEED_MAX 1.9
/* Motion that follows real time looks frame-locked. Even this much of it, as from a mouse, could
 * account for a wrong speed. */
#define STALLED_SPEED_CLEAN 1.3
/* A game may be adapting if it gains this factor in the course of a long take. */
#define ADAPTING_GAIN 1.4
/* Two estimates of one speed may differ by this factor. */
#define SAME_SPEED_FACTOR 1.25
/* An estimated speed may be off by this factor. */
#define PLAUSIBLE_ERROR 1.45
/* A game that is at least this fast in quick turns at a low rate follows the clock at once. */
#define PROMPT_SPEED 0.87
/* A speed is ruled out by this many turns, if all but this share of them were off. */
#define FAULT_TURNS_MIN 6
#define FAULT_OUTLIERS 0.1

/* A longer step never moves a scene less. A speed which says so comes from a pattern that repeats,
 * and is dropped. */
static void drop_implausible(struct findings *findings)
{
    double reference_fps = limit_reference_fps(findings->limit);
    for (int direction = -1; direction <= 1; direction += 2) {
        double inner = 1 / reference_fps;
        for (int n = 0; n < findings->rate_count; n++) {
            struct rate *rate = &findings->rates[direction > 0 ? n : findings->rate_count - 1 - n];
            double progress = rate->speed / rate->fps;
            if ((rate->fps - reference_fps) * direction <= 0 || isnan(progress))
                continue;
            if (direction > 0 ? progress > inner * PLAUSIBLE_ERROR
                              : progress < inner / PLAUSIBLE_ERROR)
                rate->speed = NAN;
            else
                inner = progress;
        }
    }
}

/* `turns` has an element for each rate. */
static void set_speeds(struct findings *findings, const struct motion *reference,
                       const struct turns *turns, double (*speed_of)(const struct turns *))
{
    for (int i = 0; i < findings->rate_count; i++) {
        struct rate *rate = &findings->rates[i];
        bool has_frozen = motion_speed(reference, &turns[i].pooled) == 0;
        if (!findings_was_reached(rate))
            rate->speed = NAN;
        else if (!findings_needs_run(findings, rate->fps))
            rate->speed = 1;
        else
            rate->speed = has_frozen ? 0 : speed_of(&turns[i]);
    }
    drop_implausible(findings);
}

static enum verdict verdict_for(struct findings findings)
{
    verdict_reach(&findings);
    return findings.verdict;
}

/* A time-based verdict claims nothing about a rate that has no speed. Any other needs at least a
 * speed that is nearer to following frames than time. */
static bool is_near_and_allows(const struct findings *findings, const struct rate *rate,
                               enum verdict verdict)
{
    double power = log(rate->speed) / log(rate->fps / limit_reference_fps(findings->limit));
    return findings_is_near(findings, rate) && (verdict == VERDICT_TIME_BASED || power > 0.5);
}

/* Many games keep time differently below their own rate and above it. So a verdict needs a speed on
 * each side that could have told something. */
static bool covers_side(const struct findings *findings, const struct turns *turns,
                        enum verdict verdict, int direction)
{
    bool could_tell = false;
    for (int i = 0; i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        if ((rate->fps - limit_reference_fps(findings->limit)) * direction <= 0 ||
            turns[i].pooled.frames == 0 || !findings_can_tell(findings, rate))
            continue;
        if (findings_tells(findings, rate))
            return true;
        could_tell |= !is_near_and_allows(findings, rate, verdict);
    }
    return !could_tell;
}

/* Whether some rate had many turns, and nearly all of them were off in the same way from a speed
 * that follows this power of the rate. */
static bool rules_out(const struct findings *findings, const struct turns *turns, double power)
{
    for (int i = 0; i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        double speed = pow(rate->fps / limit_reference_fps(findings->limit), power);
        bool is_off = turns[i].count >= FAULT_TURNS_MIN &&
                      (turns_quantile(&turns[i], FAULT_OUTLIERS) > speed * SAME_SPEED_FACTOR ||
                       turns_quantile(&turns[i], 1 - FAULT_OUTLIERS) < speed / SAME_SPEED_FACTOR);
        if (findings_tells(findings, rate) && (is_off || rate->speed == 0))
            return true;
    }
    return false;
}

/* Sets the speeds on which turns agree, and returns their verdict. It stands only if the rates that
 * were left out do not point to another one. */
static enum verdict judge_turns(struct findings *findings, const struct motion *reference,
                                const struct turns *turns)
{
    set_speeds(findings, reference, turns, turns_median);
    findings_doubt_nudges(findings);
    enum verdict likely = verdict_for(*findings);
    set_speeds(findings, reference, turns, turns_speed);
    /* One rate that is off by chance would make a verdict mixed, so that needs more proof. */
    if (likely == VERDICT_MIXED &&
        !(rules_out(findings, turns, 0) && rules_out(findings, turns, 1)))
        return VERDICT_INCONCLUSIVE;
    bool stands = verdict_for(*findings) == likely && covers_side(findings, turns, likely, -1) &&
                  covers_side(findings, turns, likely, 1);
    return stands ? likely : VERDICT_INCONCLUSIVE;
}

static void note_rates(const struct estimate *estimate, struct findings *findings)
{
    double most_changes = 0;
    findings->tick_fps = NAN;
    for (int i = 0; i < findings->rate_count; i++) {
        struct rate *rate = &findings->rates[i];
        const struct motion *motion = findings_needs_run(findings, rate->fps)
                                          ? &estimate->quick[i].pooled
                                          : &estimate->reference;
        *rate = (struct rate){rate->fps, NAN, NAN, NAN};
        if (findings_note_reached(rate, motion_fps(motion)) && !isnan(motion_tick_rate(motion)) &&
            motion->changes > most_changes) {
            most_changes = motion->changes;
            findings->tick_fps = motion_tick_rate(motion);
        }
    }
}

static bool has_moved(const struct estimate *estimate)
{
    double changes = estimate->reference.changes;
    for (size_t i = 0; i < COUNT_OF(estimate->quick); i++)
        changes += estimate->quick[i].pooled.changes;
    return changes > 0;
}

static bool has_settled_turns(const struct estimate *estimate)
{
    for (size_t i = 0; i < COUNT_OF(estimate->settled); i++) {
        if (estimate->settled[i].pooled.frames > 0)
            return true;
    }
    return false;
}

static bool follows_at_once(const struct findings *findings)
{
    const struct rate *lowest = findings->rates;
    return lowest->fps < limit_reference_fps(findings->limit) && findings_tells(findings, lowest) &&
           lowest->speed > PROMPT_SPEED;
}

/* Of a few long takes none may gain. Of many, some will by chance. */
static bool is_no_faster_later(const struct estimate *estimate)
{
    double share = estimate->lasting.count > TURNS_MIN ? 0.6 : 1;
    return turns_quantile(&estimate->lasting, share) < ADAPTING_GAIN;
}

static bool seems_to_adapt(const struct estimate *estimate)
{
    return turns_quantile(&estimate->lasting, 0.4) > ADAPTING_GAIN &&
           !(turns_quantile(&estimate->quick[0], 0.5) > PROMPT_SPEED);
}

/* Whether settled turns found the same speeds as quick ones, wherever both have one. */
static bool confirms(const struct findings *settled, const struct findings *quick)
{
    int compared = 0;
    for (int i = 0; i < quick->rate_count; i++) {
        double gap = fabs(log(settled->rates[i].speed / quick->rates[i].speed));
        if (gap > log(SAME_SPEED_FACTOR))
            return false;
        compared += !isnan(gap) && findings_is_wrong(quick, &quick->rates[i]);
    }
    return compared > 0;
}

/* Settled turns either show that the game follows the clock once it has adapted, or confirm the
 * verdict of the quick ones. */
static enum doubt judge_settled(const struct estimate *estimate, struct findings *findings,
                                bool quick_stands)
{
    struct findings settled = *findings;
    enum verdict verdict = judge_turns(&settled, &estimate->reference, estimate->settled);
    if (verdict == VERDICT_TIME_BASED) {
        *findings = settled;
        findings->adapts = true;
        return DOUBT_NONE;
    }
    return quick_stands && confirms(&settled, findings) ? DOUBT_NONE : DOUBT_ADAPTS;
}

static enum doubt doubt_of(const struct estimate *estimate, struct findings *findings)
{
    if (!has_moved(estimate))
        return DOUBT_STATIC;
    if (motion_speed(&estimate->reference, &estimate->stalled.pooled) > STALLED_SPEED_MAX &&
        turns_median(&estimate->stalled) > STALLED_SPEED_MAX &&
        turns_quantile(&estimate->stalled, 0.25) > STALLED_SPEED_CLEAN)
        return DOUBT_REAL_TIME;
    enum verdict verdict = judge_turns(findings, &estimate->reference, estimate->quick);
    if (verdict == VERDICT_TIME_BASED)
        return DOUBT_NONE;
    bool stands =
        verdict != VERDICT_INCONCLUSIVE && turns_median(&estimate->stalled) < STALLED_SPEED_CLEAN;
    if (has_settled_turns(estimate))
        return judge_settled(estimate, findings, stands);
    if (stands && (follows_at_once(findings) || is_no_faster_later(estimate)))
        return DOUBT_NONE;
    return seems_to_adapt(estimate) ? DOUBT_ADAPTS : DOUBT_UNSTEADY;
}

void estimate_judge(const struct estimate *estimate, struct findings *findings)
{
    findings->method = METHOD_MOTION;
    findings->locked_share = NAN;
    findings->doubt = DOUBT_NONE;
    findings->adapts = false;
    note_rates(estimate, findings);
    findings->doubt = doubt_of(estimate, findings);
}
