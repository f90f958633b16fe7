#include "cli/probe/physics_words.h"

#include <math.h>

#include "cli/probe/words.h"
#include "cli/util/say.h"

const char *physics_words_title(const struct physics *physics)
{
    static const char *const titles[] = {"not known", "the same", "differs"};
    return titles[physics_outcome(physics)];
}

/* Writes the rates that have an outcome, as in "20, 30 and 240", or returns NULL. */
static const char *rates_with(const struct findings *findings, enum physics_outcome outcome)
{
    const struct physics *physics = &findings->physics;
    const char *list = NULL;
    const char *last = NULL;
    for (int i = 0; i < physics->rate_count; i++) {
        if (physics->rates[i].outcome != outcome ||
            findings_is_reference(findings, physics->rates[i].fps))
            continue;
        list = list ? format("%s, %s", list, last) : last;
        last = words_fps(physics->rates[i].fps);
    }
    return list ? format("%s and %s", list, last) : last;
}

static const char *doubt_words(const struct physics *physics)
{
    if (physics->is_short)
        return "The game quit or stopped drawing before there was enough to compare.";
    if (physics->is_still)
        return "Nothing moved while the script was played. Check its keys and times with tickwarp "
               "replay.";
    if (physics->does_not_repeat)
        return "The game does not repeat itself: runs that were played alike came apart. So other "
               "rates cannot be compared.";
    if (physics->ignored_share > 0)
        return "Most of what moves differs between the rates even without the input, so too little "
               "is left to judge by.";
    return "The game reached no other rate than its own. Turn its limiter off in its settings.";
}

const char *physics_words(const struct findings *findings)
{
    const struct physics *physics = &findings->physics;
    const char *reference = words_fps(limit_reference_fps(findings->limit));
    enum physics_outcome outcome = physics_outcome(physics);
    if (outcome == PHYSICS_UNKNOWN)
        return doubt_words(physics);
    const char *finding =
        outcome == PHYSICS_SAME
            ? format("The input has the same outcome at %s FPS as at %s.",
                     rates_with(findings, outcome), reference)
            : format("From %.1f s on, the input has another outcome at %s FPS than at %s.",
                     physics_from_s(physics), rates_with(findings, outcome), reference);
    const char *unknown = rates_with(findings, PHYSICS_UNKNOWN);
    if (unknown)
        finding = format("%s At %s FPS it is not known.", finding, unknown);
    const char *ignored =
        physics->ignored_share > 0
            ? format(
                  " About %.0f%% of what moves differs even without the input, and was left out.",
                  ceil(100 * physics->ignored_share))
            : "";
    return format("%s The pictures were compared from %.1f to %.1f s of the script.%s", finding,
                  physics->from_s, physics->to_s, ignored);
}

const char *physics_words_at(const struct findings *findings, int index)
{
    const struct physics_rate *rate = &findings->physics.rates[index];
    if (findings_is_reference(findings, rate->fps))
        return "the reference";
    if (rate->outcome != PHYSICS_DIFFERS)
        return rate->outcome == PHYSICS_SAME ? "the same" : "not known";
    if (rate->ends_apart)
        return format("differs from %.2f s, where only one of the runs quit, crashed or hung",
                      rate->from_s);
    const char *pixels = isnan(rate->pixels) ? "" : format(", by about %.0f px", rate->pixels);
    return format("differs from %.2f s, for %.2f s, in %.1f%% of the picture%s", rate->from_s,
                  rate->seconds, fmax(100 * rate->share, 0.1), pixels);
}
