/* What a probe measured, and what follows from it. A figure that is not known is NAN. */
#ifndef TICKWARP_ANALYSIS_PROBE_VERDICT_H
#define TICKWARP_ANALYSIS_PROBE_VERDICT_H

#include "analysis/probe/limit.h"
#include "analysis/probe/match.h"

#define RATES_MAX 12

enum verdict {
    VERDICT_INCONCLUSIVE,
    VERDICT_FRAME_LOCKED,
    VERDICT_TIME_BASED,
    VERDICT_MIXED,
    VERDICT_COUNT,
};

enum doubt {
    DOUBT_NONE,
    DOUBT_STATIC,    /* nothing moved */
    DOUBT_SHORT,     /* the game ended before there was enough to compare */
    DOUBT_UNCLEAR,   /* the motion fits neither frames nor time */
    DOUBT_REAL_TIME, /* it follows a clock that the probe does not control */
    DOUBT_ADAPTS,    /* it follows frames at first and time later, which short turns cannot judge */
    DOUBT_FAILED,    /* the game could not be played */
};

enum method {
    METHOD_NONE,
    METHOD_MATCH,  /* a run at each rate: exact */
    METHOD_MOTION, /* all rates in one run: rough */
};

struct rate {
    double fps;
    double reached; /* less than fps if the game's limiter held it */
    double speed;
    double drift_s;
};

struct findings {
    /* Measured. */
    struct limit limit;
    enum method method;
    enum likeness control;
    double scene_from_s; /* in game time, from the first frame */
    double scene_to_s;
    struct rate rates[RATES_MAX + 1]; /* rising; one may have been added */
    int rate_count;
    double locked_share;
    double tick_fps;
    bool adapts;      /* the speeds are from after it had had time to settle at each rate */
    enum doubt doubt; /* verdict_reach may add one */

    /* Concluded. */
    enum verdict verdict;
    bool is_split;         /* mixed because parts of the picture differ, not because rates do */
    double right_from_fps; /* the speed was right over this range */
    double right_to_fps;
    const struct rate *drift; /* the one that drifted first at the right speed, or NULL */
    double suggest_fps;
    bool suggest_uncap;
};

struct findings findings_new(const double *rates, int count);

/* Once the limit is known: adds a rate below it, if no other can tell anything. */
void findings_plan(struct findings *findings);

/* Whether a rate is the reference's own, or more than the game's limiter lets it reach. */
bool findings_is_reference(const struct findings *findings, double fps);
bool findings_is_barred(const struct findings *findings, double fps);

static inline bool findings_needs_run(const struct findings *findings, double fps)
{
    return !findings_is_reference(findings, fps) && !findings_is_barred(findings, fps);
}

/* Whether a run came close to the rate that was asked of it. The second also notes how close. */
bool findings_was_reached(const struct rate *rate);
bool findings_note_reached(struct rate *rate, double fps);

/* Whether the scene ran too fast or too slowly at this rate. */
bool findings_is_wrong(const struct findings *findings, const struct rate *rate);

void verdict_reach(struct findings *findings);

const char *verdict_name(enum verdict verdict);

#endif
