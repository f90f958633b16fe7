#include "cli/probe/interleaved.h"

#include <math.h>
#include <string.h>

#include "cli/probe/result.h"
#include "cli/probe/script.h"

/* Each take belongs to a part. The first parts are the rates, by their index. */
enum {
    PART_NONE = -1,
    PART_REFERENCE = RATES_MAX + 1,
    PART_STALLED,
    PART_EARLY, /* the start of a long take at a low rate */
    PART_LATE,  /* its end */
};

/* While turns disagree, up to this many films of quick turns are played, and of settled ones. */
#define QUICK_FILMS_MAX 4
#define SETTLED_FILMS_MAX 2
/* A round has a turn for each rate. A film has at least this many. */
#define ROUNDS_MIN 3
/* The gaps before rounds run through all lengths up to this one, in strides of so many frames. */
#define GAP_FRAMES_MAX 29
#define GAP_STRIDE 11
/* A turn has at most this many takes, with its reference and its repayment. */
#define TURN_TAKES 3
/* A stalled frame takes four times the real time of the others. */
#define STALL_FACTOR 4
#define STALL_MIN_NS (8 * NS_PER_MS)
#define STALLED_FRAMES 6
/* A film of quick turns has this many long takes, at this share of the reference rate. */
#define LASTING_TAKES 3
#define LASTING_SHARE (1 / 3.0)
#define LASTING_FRAMES 32
/* A settled take comes after this much game time at its rate, and at least this many frames. A game
 * that counts its frames once a second needs about so long to count one rate alone. */
#define SETTLE_S 1.75
#define SETTLE_FRAMES_MIN 120
/* It lasts this long itself, so that it covers the scene's slow moments and its quick ones. */
#define SETTLED_S 0.75
#define SETTLED_FRAMES_MIN 16
/* Fewer shots than this give no estimate at all. */
#define SHOTS_MIN 40

struct writer {
    struct interleaved *interleaved;
    struct film *film;
    const struct findings *findings;
    double reference_fps;
};

static struct take *add_take(const struct writer *writer, int part, double fps, unsigned frames)
{
    struct take take = script_take_at(writer->findings, fps);
    take.frames = frames;
    take.real_ns = writer->interleaved->real_ns;
    take.shoots = take.pictures = part != PART_NONE;
    /* The game's own limiter would let a frame be shorter when it catches up after a low rate. */
    take.step_ns = (int64_t)(1e9 / fps);
    unsigned number = script_add(writer->film, take);
    writer->interleaved->parts[number] = (signed char)part;
    writer->interleaved->frames += frames;
    return &writer->film->takes[number];
}

static void add_repay(const struct writer *writer, double fps)
{
    const struct findings *findings = writer->findings;
    if (fps > writer->reference_fps && !findings_is_reference(findings, fps) &&
        limit_waits(findings->limit))
        script_add_repay(writer->film, findings->limit, writer->interleaved->real_ns);
}

static void add_quick(const struct writer *writer, int part, double fps)
{
    add_take(writer, part, fps, motion_take_frames(fps, writer->reference_fps));
    add_repay(writer, fps);
}

static void add_reference(const struct writer *writer)
{
    add_quick(writer, PART_REFERENCE, writer->reference_fps);
}

/* Rounds of one length could keep in step with a scene that repeats, and their turns would then
 * agree on the same error. So a gap of another length comes before each. Returns the round's
 * number. */
static int begin_round(const struct writer *writer)
{
    int round = writer->interleaved->rounds++;
    add_take(writer, PART_NONE, writer->reference_fps, 1 + round * GAP_STRIDE % GAP_FRAMES_MAX);
    return round;
}

static void add_round(const struct writer *writer)
{
    const struct findings *findings = writer->findings;
    struct interleaved *interleaved = writer->interleaved;
    int round = begin_round(writer);
    add_reference(writer);
    /* The order changes with each round, too. */
    for (int i = 0; i < findings->rate_count; i++) {
        int part = (i + round * (round + 1) / 2) % findings->rate_count;
        if (!findings_needs_run(findings, findings->rates[part].fps))
            continue;
        add_quick(writer, part, findings->rates[part].fps);
        add_reference(writer);
    }
    add_take(writer, PART_STALLED, writer->reference_fps, STALLED_FRAMES)->real_ns =
        max64(STALL_FACTOR * max64(interleaved->frame_ns, interleaved->real_ns), STALL_MIN_NS);
    add_reference(writer);
}

/* A game that averages its frame times looks frame-locked in quick turns, so a long take checks for
 * that. Its end is compared with its start. */
static void add_lasting(const struct writer *writer)
{
    double fps = LASTING_SHARE * writer->reference_fps;
    unsigned frames = motion_take_frames(fps, fps);
    add_take(writer, PART_EARLY, fps, frames);
    add_take(writer, PART_NONE, fps, LASTING_FRAMES);
    add_take(writer, PART_LATE, fps, frames);
}

static void add_quick_turns(const struct writer *writer)
{
    const struct interleaved *interleaved = writer->interleaved;
    unsigned room = FILM_TAKES - TURN_TAKES * (RATES_MAX + 2) - 4 * LASTING_TAKES;
    for (int rounds = 0; rounds < ROUNDS_MIN || (interleaved->frames < interleaved->film_frames &&
                                                 writer->film->take_count < room);
         rounds++) {
        add_round(writer);
        if (rounds < LASTING_TAKES)
            add_lasting(writer);
    }
}

static void add_settled(const struct writer *writer, int part, double fps)
{
    add_take(writer, PART_NONE, fps, (unsigned)fmax(SETTLE_S * fps, SETTLE_FRAMES_MIN));
    add_take(writer, part, fps, (unsigned)fmax(SETTLED_S * fps, SETTLED_FRAMES_MIN));
    /* So long a take may have skipped more sleep than one take pays back. */
    add_repay(writer, fps);
    add_repay(writer, fps);
}

/* Settled turns are long, so only two rates get them: the lowest, and the first above the reference
 * that can tell anything. */
static void add_settled_turns(const struct writer *writer)
{
    const struct findings *findings = writer->findings;
    add_settled(writer, PART_REFERENCE, writer->reference_fps);
    for (int round = 0; round < TURNS_MIN; round++) {
        begin_round(writer);
        for (int i = 0; i < findings->rate_count; i++) {
            const struct rate *rate = &findings->rates[i];
            bool is_above = rate->fps > writer->reference_fps;
            if (!findings_can_tell(findings, rate) || (i > 0 && !is_above))
                continue;
            add_settled(writer, i, rate->fps);
            add_settled(writer, PART_REFERENCE, writer->reference_fps);
            if (is_above)
                break;
        }
    }
}

bool interleaved_needs_film(const struct interleaved *interleaved, const struct findings *findings)
{
    if (findings->doubt == DOUBT_ADAPTS)
        return interleaved->settled_films < SETTLED_FILMS_MAX;
    return interleaved->films == 0 ||
           (findings->doubt == DOUBT_UNSTEADY && interleaved->films < QUICK_FILMS_MAX);
}

void interleaved_script(struct interleaved *interleaved, struct film *film,
                        const struct findings *findings)
{
    struct writer writer = {interleaved, film, findings, limit_reference_fps(findings->limit)};
    unsigned first = film->take_count;
    memset(interleaved->parts, PART_NONE, sizeof(interleaved->parts));
    interleaved->frames = 0;
    interleaved->films++;
    if (findings->doubt == DOUBT_ADAPTS) {
        interleaved->settled_films++;
        add_settled_turns(&writer);
    } else {
        add_quick_turns(&writer);
    }
    for (unsigned i = 0; i < STRIP_STILLS; i++)
        film->takes[first + i * (film->take_count - first) / STRIP_STILLS].still_ns = NS_FOREVER;
}

static struct turns *turns_of(struct interleaved *interleaved, int part)
{
    struct estimate *estimate = &interleaved->estimate;
    if (part == PART_STALLED)
        return &estimate->stalled;
    return interleaved->settled_films ? &estimate->settled[part] : &estimate->quick[part];
}

static struct motion pool_reference(const struct interleaved *interleaved, struct footage all)
{
    struct motion motion = {0};
    for (unsigned take = 0; take < FILM_TAKES; take++) {
        if (interleaved->parts[take] == PART_REFERENCE)
            motion_add(&motion, footage_of_take(all, take));
    }
    return motion;
}

void interleaved_measure(struct interleaved *interleaved, const struct film *film,
                         struct findings *findings)
{
    struct estimate *estimate = &interleaved->estimate;
    struct footage all = script_footage(film);
    struct footage before = {0};
    struct footage between = {0};
    struct footage early = {0};
    struct motion usual = pool_reference(interleaved, all);
    int part_between = PART_NONE;
    for (unsigned take = 0; take < FILM_TAKES; take++) {
        int part = (int)interleaved->parts[take];
        struct footage footage = footage_of_take(all, take);
        if (part == PART_EARLY) {
            early = footage;
        } else if (part == PART_LATE) {
            turns_add(&estimate->lasting, &(struct motion){0}, early, footage, early);
        } else if (part == PART_REFERENCE) {
            if (part_between != PART_NONE)
                turns_add(turns_of(interleaved, part_between), &usual, before, between, footage);
            motion_add(&estimate->reference, footage);
            before = footage;
            part_between = PART_NONE;
        } else if (part != PART_NONE) {
            between = footage;
            part_between = part;
        }
    }
    estimate_judge(estimate, findings);
    if (interleaved->films == 1 && all.count < SHOTS_MIN)
        findings->doubt = DOUBT_SHORT;
}
