/* The findings hold what a probe measured, and the verdict that follows from it. A figure that is
 * not known is NAN. */
#pragma once

#include "analysis/probe/limit.h"
#include "analysis/probe/match.h"
#include "analysis/probe/physics_findings.h"

enum verdict {
    VERDICT_INCONCLUSIVE,
    VERDICT_FRAME_LOCKED,
    VERDICT_TIME_BASED,
    VERDICT_MIXED,
    VERDICT_COUNT,
};

enum doubt {
    DOUBT_NONE,
    DOUBT_STATIC,    /* Nothing moved. */
    DOUBT_SHORT,     /* The game ended before there was enough to compare. */
    DOUBT_UNCLEAR,   /* The motion fits neither frames nor time. */
    DOUBT_UNSTEADY,  /* Repeated turns at one rate gave different speeds. */
    DOUBT_MISMATCH,  /* Runs lined up poorly, or at speeds that no tick could produce. */
    DOUBT_REAL_TIME, /* The scene follows a clock that the probe does not control. */
    DOUBT_ADAPTS,    /* The scene follows frames at first and time later. */
    DOUBT_FAILED,    /* The game could not be played. */
};

enum method {
    METHOD_NONE,
    METHOD_MATCH,  /* There was a run at each rate, and the speeds are exact. */
    METHOD_MOTION, /* All rates were in one run, and the speeds are estimates. */
};

struct rate {
    double fps;
    double reached; /* less than fps if the game's limiter held it */
    double speed;
    double drift_s;
};

struct findings {
    /* The probe measures these. */
    struct limit limit;
    bool is_threaded; /* The game simulates on another thread than it presents on. */
    enum method method;
    enum likeness control;
    double scene_from_s; /* in game time, from the first frame */
    double scene_to_s;
    struct rate rates[RATES_MAX + 1]; /* in rising order; findings_plan may add one */
    int rate_count;
    double locked_share;
    double tick_fps;
    bool adapts;      /* The speeds were taken after the game had settled at each rate. */
    enum doubt doubt; /* verdict_reach may add one */
    struct physics physics;

    /* verdict_reach fills these in. */
    enum verdict verdict;
    /* The verdict is mixed because parts of the picture differ, and not because rates do. */
    bool is_split;
    double right_from_fps; /* The speed was right over this range of rates. */
    double right_to_fps;
    /* Of the rates with the right speed, this one drifted first. It may be NULL. */
    const struct rate *drift;
    double suggest_fps;
    enum uncap suggest_uncap;
};

struct findings findings_new(const double *rates, int count);

/* Adds a rate below the game's limit, if none of the others could tell anything. Call it once the
 * limit is known. */
void findings_plan(struct findings *findings);

/* Returns the way past the game's own limit that a rate needs. That is UNCAP_OFF if it needs none,
 * or if no way is known. */
enum uncap findings_uncap_at(const struct findings *findings, double fps);

/* Whether the highest rate needs a nudge, and so every run a study of the limiter. */
bool findings_needs_nudges(const struct findings *findings);

/* These tell whether a rate is the reference rate, and whether the game's limiter rules out a run
 * at that rate. */
bool findings_is_reference(const struct findings *findings, double fps);
bool findings_is_barred(const struct findings *findings, double fps);

static inline bool findings_needs_run(const struct findings *findings, double fps)
{
    return !findings_is_reference(findings, fps) && !findings_is_barred(findings, fps);
}

/* These tell whether a run came close to the rate that was asked of it. The second first records
 * the rate that it did reach. */
bool findings_was_reached(const struct rate *rate);
bool findings_note_reached(struct rate *rate, double fps);

/* These tell whether an estimated speed at this rate could count for the verdict, and whether the
 * speed that it has does. */
bool findings_can_tell(const struct findings *findings, const struct rate *rate);
bool findings_tells(const struct findings *findings, const struct rate *rate);

/* Whether a rate is so near to the reference that an estimate there seldom tells anything. */
bool findings_is_near(const struct findings *findings, const struct rate *rate);

/* Whether the scene ran too fast or too slowly at this rate. */
bool findings_is_wrong(const struct findings *findings, const struct rate *rate);

/* Whether it ran too fast, but the way past its limiter may be all that made it so. Such a rate is
 * not counted as wrong, and tells nothing about the game's tick. */
bool findings_was_hurried(const struct findings *findings, const struct rate *rate);

/* Whether a speed ran ahead of both the frames and the clock, which no tick does. */
bool findings_has_impossible_speed(const struct findings *findings);

/* A game that follows the clock below its limit, and runs fast when its limiter is nudged, looks
 * just like one that takes its dt from the nudged read. A study can miss that, so this corrects it.
 */
void findings_doubt_nudges(struct findings *findings);

void verdict_reach(struct findings *findings);

const char *verdict_name(enum verdict verdict);
