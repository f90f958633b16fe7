#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/probe/motion.h"
#include "base/clock.h"
#include "base/text.h"
#include "cli/launch/executable.h"
#include "cli/probe/first_run.h"
#include "cli/probe/interleaved.h"
#include "cli/probe/methods.h"
#include "cli/probe/physics.h"
#include "cli/probe/progress.h"
#include "cli/probe/script.h"
#include "cli/runner/runner.h"
#include "cli/util/say.h"

/* A run of a slow game is cut short after this much real time in its scene. */
#define SCENE_REAL_NS (20 * NS_PER_S)
/* A run at a high rate compares less game time if it would take longer than this, but never less
 * than a second. */
#define HIGH_RATE_REAL_NS (3 * NS_PER_S)
/* It also compares at most this much, if the game has shown that it needs no time to adapt. */
#define HIGH_RATE_S 2.0
/* This last part of a run shows the speed of a game that has adapted. */
#define LATE_PART 0.3
/* An interleaved run aims at this much real time. The bounds keep enough frames for an estimate,
 * and leave room in the film. */
#define INTERLEAVED_REAL_NS (6 * NS_PER_S)
#define INTERLEAVED_FRAMES_MIN 600
#define INTERLEAVED_FRAMES_MAX 1600

struct comparison {
    const struct probe_request *request;
    struct runner runner;
    struct result *result;
    struct findings *findings;
    struct scene_plan scene;
    struct footage reference;          /* a copy, which outlasts the film's next run */
    double late_speeds[RATES_MAX + 1]; /* estimates from the last part of each run */
    bool has_poor_match;
};

static void keep_reference(struct comparison *comparison, struct footage footage)
{
    struct shot *copy = allocate((void *)comparison->reference.shots, footage.count, sizeof(*copy));
    memcpy(copy, footage.shots, footage.count * sizeof(*copy));
    comparison->reference = (struct footage){copy, footage.count};
}

/* Clears the film, and starts a script that plays the opening as the first run did. */
static struct film *new_script(const struct comparison *comparison)
{
    struct film *film = comparison->runner.film;
    film_file_clear(film);
    script_add(film,
               (struct take){.kind = TAKE_NATURAL, .frames = comparison->scene.opening_frames});
    if (findings_needs_nudges(comparison->findings))
        script_add_study(film, 0);
    return film;
}

/* Plays the script. Returns false if the probe cannot go on. The game may exit early, as long as it
 * leaves enough shots. */
static bool play(struct comparison *comparison, double frames)
{
    struct runner *runner = &comparison->runner;
    struct film *film = runner->film;
    enum run_state state;
    runner_start(runner);
    while ((state = runner_poll(runner)) == RUN_GOING) {
        progress_show(film->frames / frames);
        if (film->shot_count && clock_now().ns - film->shots[0].real_ns > SCENE_REAL_NS)
            film->cut = FILM_TAKES;
    }
    bool fine = state == RUN_DONE ||
                (state == RUN_EXITED && runner->status == 0 && film->shot_count >= MATCH_SHOTS_MIN);
    if (!fine)
        result_fail(comparison->result, runner_explain(runner, state));
    runner_stop(runner);
    return fine;
}

/* A game that was right at the lowest rate needs no time to adapt, so its runs at high rates can be
 * shorter. */
static bool is_right_below_reference(const struct findings *findings)
{
    const struct rate *lowest = findings->rates;
    return lowest->fps < limit_reference_fps(findings->limit) && !isnan(lowest->speed) &&
           isnan(lowest->drift_s) && !findings_is_wrong(findings, lowest);
}

static double seconds_at(const struct comparison *comparison, double fps)
{
    double affordable = (double)HIGH_RATE_REAL_NS / (double)comparison->scene.frame_ns / fps;
    bool is_high = fps > 1.5 * limit_reference_fps(comparison->findings->limit);
    if (!is_high || comparison->request->seconds > 0)
        return comparison->scene.seconds;
    if (is_right_below_reference(comparison->findings))
        affordable = fmin(affordable, HIGH_RATE_S);
    return fmin(comparison->scene.seconds, fmax(floor(2 * affordable) / 2, 1));
}

static double frames_at(const struct comparison *comparison, double fps)
{
    return comparison->scene.opening_frames + fps * seconds_at(comparison, fps);
}

static bool play_at(struct comparison *comparison, double fps)
{
    struct film *film = new_script(comparison);
    struct take take = script_take_at(comparison->findings, fps);
    take.length_ns = (int64_t)(seconds_at(comparison, fps) * 1e9);
    take.still_ns = (int64_t)(comparison->result->still_s * 1e9);
    take.frames = FILM_SHOTS;
    script_add(film, take);
    return play(comparison, frames_at(comparison, fps));
}

/* Each run has to study the limiter for itself, since a game's addresses may differ from run to
 * run. That changes a few frames before the scene, so the first run cannot serve as the reference.
 */
static bool play_reference(struct comparison *comparison)
{
    struct findings *findings = comparison->findings;
    progress_stage(0.28, "reference run");
    if (!play_at(comparison, limit_reference_fps(findings->limit)))
        return false;
    struct footage run = script_footage(comparison->runner.film);
    if (run.count == 0)
        return true;
    double later_s = (double)(run.shots[0].game_ns - comparison->reference.shots[0].game_ns) / 1e9;
    findings->scene_from_s += later_s;
    findings->scene_to_s += later_s;
    keep_reference(comparison, run);
    return true;
}

/* Plays the scene again at the reference rate, to see whether the game repeats itself. A game's
 * first start may differ from its later ones, so a second control run is compared with the
 * first. */
static bool play_controls(struct comparison *comparison)
{
    const struct film *film = comparison->runner.film;
    double fps = limit_reference_fps(comparison->findings->limit);
    for (int try = 0; try < 2 && comparison->findings->control == RUNS_DIFFER; try++) {
        progress_stage(0.32 + 0.08 * try, "control run");
        if (try > 0)
            keep_reference(comparison, script_footage(film));
        if (!play_at(comparison, fps))
            return false;
        comparison->findings->control = match_control(comparison->reference, script_footage(film));
    }
    result_add_strip(comparison->result, fps, film);
    return true;
}

static double late_speed(struct footage reference, struct footage run)
{
    struct motion motions[2] = {0};
    motion_add(&motions[0], reference);
    motion_add(&motions[1],
               footage_part(run, (size_t)((1 - LATE_PART) * (double)run.count), run.count));
    return motion_speed(&motions[0], &motions[1]);
}

static void measure(struct comparison *comparison, struct rate *rate, struct footage run)
{
    struct findings *findings = comparison->findings;
    if (!findings_note_reached(rate, footage_fps(run)))
        return;
    struct match match = match_run(comparison->reference, run);
    rate->speed = match.speed;
    comparison->has_poor_match |= match.is_poor && findings_is_wrong(findings, rate);
    comparison->late_speeds[rate - findings->rates] = late_speed(comparison->reference, run);
    rate->drift_s = match.drift_s + findings->scene_from_s;
    findings->tick_fps = match_tick_rate(run);
    if (!isnan(match.locked_share))
        findings->locked_share = match.locked_share;
}

static bool play_rates(struct comparison *comparison)
{
    struct findings *findings = comparison->findings;
    double all_frames = 0;
    double frames = 0;
    findings->method = METHOD_MATCH;
    for (struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        if (findings_needs_run(findings, rate->fps))
            all_frames += frames_at(comparison, rate->fps);
        else
            measure(comparison, rate, script_footage(comparison->runner.film));
    }
    for (struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        if (!findings_needs_run(findings, rate->fps))
            continue;
        frames += frames_at(comparison, rate->fps);
        progress_stage(0.4 + 0.6 * frames / all_frames, "at %g FPS", rate->fps);
        if (!play_at(comparison, rate->fps))
            return false;
        measure(comparison, rate, script_footage(comparison->runner.film));
        result_add_strip(comparison->result, rate->fps, comparison->runner.film);
    }
    return true;
}

static bool has_most_speeds(const struct findings *findings)
{
    int balance = 0;
    for (int i = 0; i < findings->rate_count; i++) {
        const struct rate *rate = &findings->rates[i];
        if (findings_needs_run(findings, rate->fps) && findings_was_reached(rate))
            balance += isnan(rate->speed) ? -1 : 1;
    }
    return findings->method == METHOD_MATCH && balance > 0;
}

/* A game that measures its frame rate once a second has the wrong speed only until it has done so.
 * By then its run may have left the reference behind, so only the estimates from the end of each
 * run can show this. They replace the exact speeds if they all agree. */
static void allow_for_adapting(const struct comparison *comparison)
{
    struct findings *findings = comparison->findings;
    struct findings late = *findings;
    int wrong = 0;
    late.method = METHOD_MOTION;
    late.locked_share = NAN;
    late.adapts = true;
    late.control = RUNS_ALIKE; /* Adapting explains the drift, so that gets no note. */
    for (int i = 0; i < late.rate_count; i++) {
        if (!findings_is_wrong(findings, &findings->rates[i]))
            continue;
        late.rates[i].speed = comparison->late_speeds[i];
        if (!(fabs(log(late.rates[i].speed)) < 0.25 * fabs(log(findings->rates[i].speed))))
            return;
        wrong++;
    }
    if (wrong >= 2)
        *findings = late;
}

static void play_interleaved(struct comparison *comparison)
{
    struct findings *findings = comparison->findings;
    struct film *film = comparison->runner.film;
    int64_t frame_ns = max64(comparison->scene.frame_ns, 1);
    struct interleaved interleaved = {
        .film_frames = (unsigned)clamp64(INTERLEAVED_REAL_NS / frame_ns, INTERLEAVED_FRAMES_MIN,
                                         INTERLEAVED_FRAMES_MAX),
        .frame_ns = frame_ns};
    while (interleaved_needs_film(&interleaved, findings)) {
        interleaved_script(&interleaved, new_script(comparison), findings);
        progress_stage(1, "all rates in one run");
        if (!play(comparison, comparison->scene.opening_frames + interleaved.frames))
            return;
        interleaved_measure(&interleaved, film, findings);
    }
    struct footage footage = script_footage(film);
    if (footage.count)
        findings->scene_to_s = findings->scene_from_s + footage_seconds(footage, footage.count - 1);
    comparison->result->strip_count = 0;
    result_add_strip(comparison->result, NAN, film);
}

/* A poor match gives no verdict. It may come from a game that is slow to adapt, though, and turns
 * within one run can show that. */
static void doubt_poor_match(struct comparison *comparison)
{
    struct findings *findings = comparison->findings;
    if (findings->adapts || findings_has_impossible_speed(findings))
        return;
    play_interleaved(comparison);
    if (!findings->adapts && findings->doubt != DOUBT_ADAPTS && findings->doubt != DOUBT_FAILED)
        findings->doubt = DOUBT_MISMATCH;
}

static void play_all(struct comparison *comparison)
{
    struct findings *findings = comparison->findings;
    progress_stage(0.25, "first run: finding the scene and the game's own limit");
    if (!first_run_play(comparison->request, &comparison->runner, comparison->result,
                        &comparison->scene))
        return;
    keep_reference(comparison, comparison->scene.footage);
    findings_plan(findings);
    double highest = findings->rates[findings->rate_count - 1].fps;
    double shortest_s = comparison->scene.seconds;
    if (findings_needs_run(findings, highest) && comparison->request->seconds == 0)
        shortest_s = fmin(seconds_at(comparison, highest), HIGH_RATE_S);
    comparison->result->still_s = shortest_s / STRIP_STILLS;
    if (findings_needs_nudges(findings) && !play_reference(comparison))
        return;
    if (!play_controls(comparison) || (findings->control != RUNS_DIFFER && !play_rates(comparison)))
        return;
    if (!has_most_speeds(findings)) {
        play_interleaved(comparison);
        return;
    }
    allow_for_adapting(comparison);
    if (comparison->has_poor_match)
        doubt_poor_match(comparison);
}

int comparison_run(const struct probe_request *request, struct result *result)
{
    const char *game = request->game[0];
    g_autofree char *path = g_find_program_in_path(game);
    if (!path) {
        bool exists = strchr(game, '/') && access(game, F_OK) == 0;
        say("cannot run %s: %s", game, exists ? "it is not an executable file" : "not found");
        return exists ? EXIT_NOT_RUNNABLE : EXIT_NOT_FOUND;
    }
    g_autofree char *arguments = g_strjoinv(" ", request->game + 1);
    result->command = format("%s%s%s", text_basename(game), request->game[1] ? " " : "", arguments);
    if (executable_obstacle(game)) {
        result_fail(result, format("%s %s", game, executable_obstacle(game)));
        return 0;
    }
    if (!request->quiet)
        say("%s will be started several times, with your own settings and saves, and ended each "
            "time without warning. Leave its window alone. The time limit is %g s without a frame",
            game, request->timeout_s);

    struct comparison comparison = {
        .request = request, .result = result, .findings = &result->findings};
    const struct input_script *input = request->input_path ? &request->input : NULL;
    bool opened = runner_open(&comparison.runner, request->game, request->timeout_s,
                              input ? input->start.seed : g_random_int(),
                              input ? input->start.date_s : time(NULL));
    if (opened)
        play_all(&comparison);
    if (opened && input && result->findings.doubt != DOUBT_FAILED)
        physics_play(request, &comparison.runner, result);
    runner_close(&comparison.runner);
    free((void *)comparison.reference.shots);
    return opened ? 0 : EXIT_FAILURE;
}
