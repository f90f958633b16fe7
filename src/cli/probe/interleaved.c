#include "cli/probe/interleaved.h"

#include <math.h>
#include <string.h>

#include "analysis/probe/motion.h"
#include "cli/probe/result.h"
#include "cli/probe/script.h"

/* Each take belongs to a part, and each rate is one part. After those come the reference rate, and
 * the reference rate with slower real frames. A game that moves further in each of those slower
 * frames follows a clock that the probe does not control. */
enum {
    PART_NONE = -1,
    PART_REFERENCE = RATES_MAX + 1,
    PART_STALLED,
    PART_LASTING, /* the end of one long take at a low rate */
    PART_COUNT
};

/* Every rate gets at least this many takes, so that they fall on different parts of the scene. */
#define ROUNDS_MIN 3
/* A lowest rate above this share of the reference gets extra takes. */
#define NEAR_RATIO 0.55
/* A stalled frame takes four times the real time of the others. A scene that follows real time then
 * moves four times as far, so a speed of about two divides the cases. */
#define STALL_FACTOR 4
#define STALL_MIN_NS (8 * NS_PER_MS)
#define STALLED_FRAMES 4
#define STALLED_SPEED_MAX 1.9
/* The long take runs at a third of the reference rate, and its lead-in gives the game time to adapt
 * before the frames that are measured. */
#define LASTING_SHARE (1 / 3.0)
#define LASTING_LEAD_FRAMES 42
#define LASTING_FRAMES 16
/* The game has adapted if the long take is this many times faster than a frame-locked game would
 * be, or if it reaches nearly the right speed. */
#define ADAPTED_PROGRESS 1.8
#define ADAPTED_SPEED 0.87
/* An estimated speed may be off by this factor. */
#define PLAUSIBLE_ERROR 1.45
/* Fewer shots than this give no estimate at all. */
#define SHOTS_MIN 40

struct writer {
    struct interleaved *interleaved;
    struct film *film;
    const struct findings *findings;
    int64_t real_ns;
};

static struct take *add_part(const struct writer *writer, int part, double fps)
{
    struct take take = script_take_at(writer->findings, fps);
    double reference_fps = limit_reference_fps(writer->findings->limit);
    take.frames = part == PART_STALLED ? STALLED_FRAMES : motion_take_frames(fps, reference_fps);
    take.real_ns = writer->real_ns;
    unsigned number = script_add(writer->film, take);
    writer->interleaved->parts[number] = (signed char)part;
    writer->interleaved->frames += take.frames;
    if (fps > reference_fps && take.kind == TAKE_SKIP && limit_waits(writer->findings->limit))
        script_add_repay(writer->film, writer->findings->limit, writer->real_ns);
    return &writer->film->takes[number];
}

static void add_round(const struct writer *writer, int round, int64_t stall_ns)
{
    const struct findings *findings = writer->findings;
    double reference_fps = limit_reference_fps(findings->limit);
    int added = 0;
    /* The order changes with each round, so that no rate keeps in step with a scene that
     * repeats. */
    for (int i = 0; i < findings->rate_count; i++) {
        int part = (i + round * (round + 1) / 2) % findings->rate_count;
        double fps = findings->rates[part].fps;
        if (!findings_needs_run(findings, fps))
            continue;
        if (added++ % 3 == 0)
            add_part(writer, PART_REFERENCE, reference_fps);
        add_part(writer, part, fps);
    }
    /* A lowest rate that is near the reference needs more frames to be told apart from it. */
    double lowest = findings->rates[0].fps;
    if (lowest > reference_fps * NEAR_RATIO && lowest < reference_fps &&
        !findings_is_reference(findings, lowest)) {
        add_part(writer, 0, lowest);
        add_part(writer, PART_REFERENCE, reference_fps);
        add_part(writer, 0, lowest);
    }
    add_part(writer, PART_STALLED, reference_fps)->real_ns = stall_ns;
}

/* A game that averages its frame times looks frame-locked in short takes, so one long take checks
 * for that. */
static void add_lasting(const struct writer *writer)
{
    double fps = LASTING_SHARE * limit_reference_fps(writer->findings->limit);
    add_part(writer, PART_NONE, fps)->frames = LASTING_LEAD_FRAMES;
    add_part(writer, PART_LASTING, fps)->frames = LASTING_FRAMES;
}

void interleaved_script(struct interleaved *interleaved, struct film *film,
                        const struct findings *findings, unsigned frames, int64_t frame_ns,
                        int64_t real_ns)
{
    struct writer writer = {interleaved, film, findings, real_ns};
    int64_t stall_ns = max64(STALL_FACTOR * max64(frame_ns, real_ns), STALL_MIN_NS);
    unsigned first = film->take_count;
    unsigned room = FILM_TAKES - 3 * (RATES_MAX + 4);
    int rounds = 0;
    memset(interleaved->parts, PART_NONE, sizeof(interleaved->parts));
    interleaved->frames = 0;
    while ((rounds < ROUNDS_MIN || interleaved->frames < frames) && film->take_count < room)
        add_round(&writer, rounds++, stall_ns);
    add_lasting(&writer);
    for (unsigned i = 0; i < STRIP_STILLS; i++)
        film->takes[first + i * (film->take_count - first) / STRIP_STILLS].still_ns = NS_FOREVER;
}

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

static void measure_rates(const struct motion *parts, struct findings *findings)
{
    const struct motion *reference = &parts[PART_REFERENCE];
    double most_changes = 0;
    for (int i = 0; i < findings->rate_count; i++) {
        struct rate *rate = &findings->rates[i];
        const struct motion *motion = &parts[i];
        if (!findings_needs_run(findings, rate->fps))
            motion = reference;
        if (!findings_note_reached(rate, motion_fps(motion)))
            continue;
        rate->speed = motion_speed(reference, motion);
        if (!isnan(motion_tick_rate(motion)) && motion->changes > most_changes) {
            most_changes = motion->changes;
            findings->tick_fps = motion_tick_rate(motion);
        }
    }
    drop_implausible(findings);
    struct findings trial = *findings;
    verdict_reach(&trial);
    double lasting_speed = motion_speed(reference, &parts[PART_LASTING]);
    bool lagged = trial.right_from_fps > motion_fps(&parts[PART_LASTING]) &&
                  findings_is_wrong(findings, findings->rates);
    if ((trial.verdict == VERDICT_FRAME_LOCKED &&
         lasting_speed > LASTING_SHARE * ADAPTED_PROGRESS) ||
        (trial.verdict == VERDICT_MIXED && lagged && lasting_speed > ADAPTED_SPEED))
        findings->doubt = DOUBT_ADAPTS;
}

void interleaved_measure(const struct interleaved *interleaved, const struct film *film,
                         struct findings *findings)
{
    struct footage all = script_footage(film);
    struct motion parts[PART_COUNT] = {0};
    double changes = 0;
    for (unsigned take = 0; take < FILM_TAKES; take++) {
        if (interleaved->parts[take] != PART_NONE)
            motion_add(&parts[interleaved->parts[take]], footage_of_take(all, take));
    }
    for (int i = 0; i < PART_COUNT; i++)
        changes += parts[i].changes;
    findings->method = METHOD_MOTION;
    findings->locked_share = findings->tick_fps = NAN;
    if (all.count < SHOTS_MIN)
        findings->doubt = DOUBT_SHORT;
    else if (changes == 0)
        findings->doubt = DOUBT_STATIC;
    else if (motion_speed(&parts[PART_REFERENCE], &parts[PART_STALLED]) > STALLED_SPEED_MAX)
        findings->doubt = DOUBT_REAL_TIME;
    for (int i = 0; i < findings->rate_count; i++)
        findings->rates[i] = (struct rate){findings->rates[i].fps, NAN, NAN, NAN};
    if (!findings->doubt)
        measure_rates(parts, findings);
}
