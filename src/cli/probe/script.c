#include "cli/probe/script.h"

#include <math.h>

/* A few frames with the waits skipped show whether a limiter checks the clock again. */
#define SKIPPED_FRAMES 5
/* Skipped sleep is paid back in steps of two periods, or this long, for at most this many
 * frames. */
#define REPAY_STEP_MIN_S 0.05
#define REPAY_FRAMES_MAX 60
/* A study ends by itself before this. */
#define STUDY_FRAMES_MAX 24

unsigned script_add(struct film *film, struct take take)
{
    if (film->take_count < FILM_TAKES)
        film->takes[film->take_count++] = take;
    return film->take_count - 1;
}

struct take script_take_at(const struct findings *findings, double fps)
{
    bool is_own = limit_waits(findings->limit) && findings_is_reference(findings, fps);
    return (struct take){
        .kind = is_own ? TAKE_HEED : TAKE_SKIP,
        .step_ns = is_own ? STEP_INSTANT_NS : (int64_t)(1e9 / fps),
        .shoots = true,
        .pictures = true,
        .nudges = !is_own && loop_can_be_nudged(findings->limit.loop),
    };
}

struct footage script_footage(const struct film *film)
{
    return (struct footage){film->shots, (size_t)min64(film->shot_count, FILM_SHOTS)};
}

void script_add_study(struct film *film, int64_t real_ns)
{
    script_add(film, (struct take){.kind = TAKE_STUDY,
                                   .step_ns = STEP_INSTANT_NS,
                                   .real_ns = real_ns,
                                   .frames = STUDY_FRAMES_MAX});
}

unsigned script_add_limit(struct film *film, unsigned frames, int64_t real_ns)
{
    struct take take = {.step_ns = STEP_INSTANT_NS, .real_ns = real_ns, .shoots = true};
    take.kind = TAKE_HEED;
    take.frames = frames;
    unsigned first = script_add(film, take);
    take.kind = TAKE_SKIP;
    take.frames = SKIPPED_FRAMES;
    script_add(film, take);
    script_add_study(film, real_ns);
    return first;
}

struct limit script_read_limit(const struct film *film, unsigned first, int swap_interval)
{
    struct footage all = script_footage(film);
    struct limit limit =
        limit_find(footage_of_take(all, first), footage_of_take(all, first + 1), swap_interval);
    /* The waits of a game that is in debt were all skipped, so only a loop could show its limit. */
    if (film->in_debt && !limit_waits(limit))
        return (struct limit){.kind = LIMIT_UNKNOWN, .fps = NAN};
    if (limit.rechecks && film->loop_verdict <= LOOP_MAY_GIVE_DT)
        limit.loop = film->loop_verdict;
    return limit;
}

void script_add_repay(struct film *film, struct limit limit, int64_t real_ns)
{
    double step_s = fmax(2 / limit_reference_fps(limit), REPAY_STEP_MIN_S);
    script_add(film, (struct take){.kind = TAKE_REPAY,
                                   .step_ns = (int64_t)(step_s * 1e9),
                                   .real_ns = real_ns,
                                   .frames = REPAY_FRAMES_MAX,
                                   .nudges = loop_can_be_nudged(limit.loop)});
}
