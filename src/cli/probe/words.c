#include "cli/probe/words.h"

#include <math.h>

#include "cli/util/say.h"

/* A smaller share that follows frames is not worth a note. */
#define NOTABLE_SHARE 0.02

static const struct {
    const char *key;
    const char *how;
} limiters[] = {
    [LIMIT_UNKNOWN] = {NULL, NULL},
    [LIMIT_NONE] = {"none", NULL},
    [LIMIT_SOUND] = {"sound", NULL},
    [LIMIT_VSYNC] = {"vsync", NULL},
    [LIMIT_SLEEP] = {"sleep", "sleeping"},
    [LIMIT_DESCRIPTOR] = {"select", "a timeout in select or poll"},
    [LIMIT_SYNC] = {"condition", "a timed wait on a condition or lock"},
    [LIMIT_SPIN] = {"spin", "spinning on the clock"},
    [LIMIT_SLEEP_AND_SPIN] = {"sleep-and-spin", "sleeping, then spinning on the clock"},
    [LIMIT_ELSEWHERE] = {"timer", "a timer or another thread"},
};

const char *words_limiter_key(enum limit_kind kind)
{
    return limiters[kind].key;
}

const char *words_uncap(enum uncap method)
{
    static const char *const names[] = {
        [UNCAP_SKIP] = "skip", [UNCAP_NUDGE] = "nudge", [UNCAP_WARP] = "warp"};
    return names[method];
}

const char *words_fps(double fps)
{
    bool is_exact = fabs(remainder(fps, 0.001)) < 1e-9;
    return format("%g", is_exact ? fps : round(fps * 10) / 10);
}

const char *words_speed(const struct result *result, const struct rate *rate)
{
    if (!isnan(rate->speed))
        return format(result->findings.method == METHOD_MOTION ? "x%.1f" : "x%.2f", rate->speed);
    if (isnan(rate->reached) || findings_was_reached(rate))
        return "not known";
    return format("not reached: the game holds itself at %s", words_fps(rate->reached));
}

const char *words_remark(const struct result *result, const struct rate *rate)
{
    if (findings_was_hurried(&result->findings, rate))
        return format("fast-forward, under --uncap=%s",
                      words_uncap(findings_uncap_at(&result->findings, rate->fps)));
    if (!findings_is_wrong(&result->findings, rate))
        return "";
    return rate->speed < 1 ? "slow motion" : "fast-forward";
}

static const char *limit_words(struct limit limit)
{
    if (limit.kind == LIMIT_UNKNOWN)
        return "not known";
    if (limit.kind == LIMIT_NONE)
        return "none";
    if (limit.kind == LIMIT_SOUND)
        return isnan(limit.fps)
                   ? "not known, but it waits for its sound"
                   : format("about %s FPS, by waiting for its sound", words_fps(limit.fps));
    if (limit.kind == LIMIT_VSYNC)
        return isnan(limit.fps)
                   ? "none but vsync"
                   : format("%s FPS on a 60 Hz monitor, by vsync", words_fps(limit.fps));
    if (limit.pause_s > 0)
        return format("not known, but it pauses for %.0f ms after its work", 1000 * limit.pause_s);
    bool is_wait = limit.kind < LIMIT_SPIN;
    const char *manner =
        limit.rechecks ? " until the clock says that the time is up" : " each frame";
    return format("%s FPS, by %s%s", words_fps(limit.fps), limiters[limit.kind].how,
                  is_wait ? manner : "");
}

static const char *doubt_words(const struct result *result)
{
    const char *other_scene = result->is_live
                                  ? "Go to a place where something moves steadily, and try again."
                                  : "Try --skip to reach a later scene, or play to one under "
                                    "tickwarp and use probe --live.";
    switch (result->findings.doubt) {
    case DOUBT_STATIC:
        return format("The scene is static: nothing moved, so there is no speed to measure. %s",
                      other_scene);
    case DOUBT_SHORT:
        return "The game drew too few frames to compare. Try a smaller window or lighter settings, "
               "or a larger --seconds.";
    case DOUBT_REAL_TIME:
        return format(
            "The scene follows a clock that tickwarp cannot set, such as the processor's, "
            "the sound card's or a server's. %sTry the game under --fps 20, and judge by "
            "eye.",
            result->is_live ? "A moving mouse looks the same, so leave it still. " : "");
    case DOUBT_UNSTEADY:
        return format(
            "Repeated turns at the same rates did not agree on the scene's speed. %s",
            result->is_live
                ? "Keep the motion steady: hold one key, or stand where something moves by itself, "
                  "and leave the mouse still. Then try again, perhaps with a larger --seconds."
                : other_scene);
    case DOUBT_MISMATCH:
        return format("The runs matched poorly, or only at speeds that no tick could produce, as "
                      "when a scene comes to rest or shows an FPS counter. %s",
                      other_scene);
    case DOUBT_ADAPTS:
        return "The scene follows the frame rate at first and the clock after a while, as when a "
               "game averages its frame times. The probe could not measure its speed after that. "
               "Try a steadier scene or a larger --seconds, or run it under --fps 20 and judge by "
               "eye.";
    case DOUBT_FAILED:
        return format("%s.", result->failure);
    default:
        return format("The motion is too irregular to tell whether it follows frames or time. %s",
                      other_scene);
    }
}

/* Returns a sentence about one wrong speed: that of the highest rate above the right range, or else
 * that of the lowest rate. */
static const char *example(const struct result *result)
{
    const struct findings *findings = &result->findings;
    const struct rate *chosen = NULL;
    for (const struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        if (findings_is_wrong(findings, rate) && (!chosen || rate->fps > findings->right_to_fps))
            chosen = rate;
    }
    if (!chosen)
        return "";
    return format(" At %s FPS it runs at %s%.*f times its speed at %s.", words_fps(chosen->fps),
                  findings->method == METHOD_MOTION ? "about " : "", chosen->speed < 1 ? 2 : 1,
                  chosen->speed, words_fps(limit_reference_fps(findings->limit)));
}

static const char *reason_words(const struct result *result)
{
    const struct findings *findings = &result->findings;
    const char *from = words_fps(findings->right_from_fps);
    const char *to = words_fps(findings->right_to_fps);
    if (findings->is_split)
        return format("Part of this scene, about %.0f%% of what moves, advances once a frame, and "
                      "the rest follows the clock. The two keep their pace only at %s FPS.",
                      100 * findings->locked_share, to);
    switch (findings->verdict) {
    case VERDICT_FRAME_LOCKED:
        return format("This scene advances once a frame, so its speed follows the frame rate.%s",
                      example(result));
    case VERDICT_TIME_BASED:
        return format("This scene follows the clock: it kept its speed from %s to %s FPS.", from,
                      to);
    case VERDICT_MIXED:
        if (findings->right_from_fps == findings->right_to_fps)
            return format("This scene had its right speed only at %s FPS.%s", to, example(result));
        return format("This scene kept its speed only from %s to %s FPS.%s", from, to,
                      example(result));
    default:
        return doubt_words(result);
    }
}

static const char *scene_words(const struct result *result)
{
    const struct findings *findings = &result->findings;
    const char *scene =
        result->is_live
            ? "the scene that was showing"
            : format("one scene, from %.1f to %.1f s after the first frame, with no input",
                     findings->scene_from_s, findings->scene_to_s);
    return format("This covers only %s. Other parts of the game may behave otherwise.", scene);
}

/* Says what became of the game above a limiter that checks the clock. */
static const char *recheck_words(const struct findings *findings)
{
    const struct rate *highest = &findings->rates[findings->rate_count - 1];
    enum uncap method = findings_uncap_at(findings, highest->fps);
    if (method == UNCAP_WARP)
        return format("The game's limiter checks the clock, and %s. Only --uncap=warp gets past "
                      "it, which plays the same frames sooner and so speeds up any game. The "
                      "speeds above its limit follow from that, and do not count for the verdict.",
                      findings->limit.loop == LOOP_GIVES_DT
                          ? "the game seems to take its time step from that check"
                          : "a nudge did not get past it");
    bool was_passed = false;
    for (const struct rate *rate = findings->rates; rate <= highest; rate++)
        was_passed |= findings_uncap_at(findings, rate->fps) == UNCAP_NUDGE && !isnan(rate->speed);
    if (!was_passed)
        return "The game's limiter checks the clock, and no speed above its limit was measured.";
    const char *outcome = "the game did not keep its speed";
    if (findings->right_to_fps > findings->limit.fps)
        outcome = format("the game kept its speed up to %s FPS", words_fps(findings->right_to_fps));
    else if (findings_was_hurried(findings, highest) && findings->verdict != VERDICT_FRAME_LOCKED)
        outcome = "the game ran fast. It may take its time step from the check that was nudged, so "
                  "those speeds do not count for the verdict";
    return format("The game's limiter checks the clock. The probe nudged it, as --uncap=nudge "
                  "does, and %s.",
                  outcome);
}

static void add_notes(const struct result *result, const char **note)
{
    const struct findings *findings = &result->findings;
    if (findings->limit.kind == LIMIT_SOUND)
        *note++ =
            "The game is paced by its sound, so --speed needs --audio follow or --audio mute.";
    if (findings->doubt == DOUBT_FAILED || findings->doubt == DOUBT_SHORT)
        return;
    if (isnan(findings->suggest_fps) && !findings->doubt)
        *note++ = "There is no cap to suggest, because the game's own rate is not known. A probe "
                  "without --live may find it.";
    if (findings->drift)
        *note++ =
            format("The speed is right, but the outcome is not the same: from %.1f s on, the "
                   "run at %s FPS drifts apart from the one at %s, though two runs at one rate "
                   "were identical. Physics or random effects depend on the frame rate.",
                   findings->drift->drift_s, words_fps(findings->drift->fps),
                   words_fps(limit_reference_fps(findings->limit)));
    if (!isnan(findings->tick_fps) && !findings->doubt)
        *note++ = format(
            "Frames repeat: the picture changes only about %.0f times a second. That is the game's "
            "tick rate, unless things move by whole pixels. More frames than that add no "
            "smoothness here.",
            findings->tick_fps);
    if (findings->verdict == VERDICT_TIME_BASED && findings->locked_share >= NOTABLE_SHARE)
        *note++ = format("About %.0f%% of what moves does advance once a frame.",
                         100 * findings->locked_share);
    if (findings->limit.rechecks && findings->verdict != VERDICT_INCONCLUSIVE)
        *note++ = recheck_words(findings);
    if (findings->adapts)
        *note++ = "The game takes a second or so to adapt to a new frame rate, and is too fast or "
                  "slow until it has. The speeds are estimates, from after that.";
    else if (findings->method == METHOD_MOTION && !findings->doubt)
        *note++ =
            format("%s the speeds are estimates, from how much the picture changed as the rate "
                   "was varied within one run.",
                   result->is_live ? "In a live probe" : "Runs could not be lined up, so");
    *note = scene_words(result);
}

int words_settings(const struct findings *findings, struct setting settings[WORDS_SETTINGS_MAX])
{
    int count = 0;
    if (isnan(findings->suggest_fps))
        return count;
    if (findings->suggest_uncap != UNCAP_OFF)
        settings[count++] =
            (struct setting){&option_specs[OPTION_UNCAP], words_uncap(findings->suggest_uncap)};
    settings[count++] =
        (struct setting){&option_specs[OPTION_FPS], words_fps(findings->suggest_fps)};
    if (findings->verdict != VERDICT_TIME_BASED)
        settings[count++] = (struct setting){&option_specs[OPTION_CAP_FOLLOWS_SPEED], "on"};
    if (findings->limit.kind == LIMIT_SOUND)
        settings[count++] = (struct setting){&option_specs[OPTION_AUDIO], "follow"};
    return count;
}

static const char *flag_words(struct setting setting)
{
    if (setting.spec == &option_specs[OPTION_CAP_FOLLOWS_SPEED])
        return format("--%s", setting.spec->name);
    /* A bare --uncap is a flag too, so its value needs the sign. */
    return format(setting.spec == &option_specs[OPTION_UNCAP] ? "--%s=%s" : "--%s %s",
                  setting.spec->name, setting.value);
}

static const char *launch_line(const struct findings *findings)
{
    struct setting settings[WORDS_SETTINGS_MAX];
    int count = words_settings(findings, settings);
    const char *line = "tickwarp";
    for (int i = 0; i < count; i++)
        line = format("%s %s", line, flag_words(settings[i]));
    return count ? format("%s %%command%%", line) : NULL;
}

struct words words_for(const struct result *result)
{
    const struct findings *findings = &result->findings;
    struct words words = {.reason = reason_words(result),
                          .limit = limit_words(findings->limit),
                          .suggest = launch_line(findings)};
    add_notes(result, words.notes);
    return words;
}
