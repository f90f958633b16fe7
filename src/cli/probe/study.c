#include "cli/probe/study.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/probe/motion.h"
#include "base/clock.h"
#include "base/text.h"
#include "cli/probe/medley.h"
#include "cli/probe/progress.h"
#include "cli/probe/runner.h"
#include "cli/probe/scout.h"
#include "cli/probe/script.h"
#include "cli/program.h"
#include "cli/util/say.h"

/* A run of a slow game is cut short after this much real time in its scene. */
#define SCENE_REAL_NS (20 * NS_PER_S)
/* One at a high rate compares less game time if it would take longer than this, but a second. */
#define HIGH_RATE_REAL_NS (3 * NS_PER_S)
#define HIGH_RATE_S 2.0
#define LATE_PART 0.3
#define MEDLEY_REAL_NS (6 * NS_PER_S)
#define MEDLEY_FRAMES_MIN 600
#define MEDLEY_FRAMES_MAX 1600

struct study {
    struct runner runner;
    struct result *result;
    struct findings *findings;
    struct scouting scene;
    struct footage reference;          /* our own copy */
    double late_speeds[RATES_MAX + 1]; /* rough, from the last part of each run */
};

static void keep_reference(struct study *study, struct footage footage)
{
    struct shot *copy =
        realloc((void *)study->reference.shots, (footage.count + 1) * sizeof(*copy));
    if (!copy)
        abort();
    memcpy(copy, footage.shots, footage.count * sizeof(*copy));
    study->reference = (struct footage){copy, footage.count};
}

/* Every run plays the opening as the first one did. */
static struct film *new_script(const struct study *study)
{
    struct film *film = study->runner.film;
    film_file_clear(film);
    script_add(film, (struct take){.kind = TAKE_NATURAL, .frames = study->scene.opening_frames});
    return film;
}

/* Returns false if the probe cannot go on. A game may end by itself once there is enough. */
static bool play(struct study *study, double frames)
{
    struct runner *runner = &study->runner;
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
        result_fail(study->result, runner_explain(runner, state));
    runner_stop(runner);
    return fine;
}

/* Time to adapt is needed only by a game that was wrong at some lower rate. */
static bool is_right_below_reference(const struct findings *findings)
{
    const struct rate *lowest = findings->rates;
    return lowest->fps < limit_reference_fps(findings->limit) && !isnan(lowest->speed) &&
           isnan(lowest->drift_s) && !findings_is_wrong(findings, lowest);
}

static double seconds_at(const struct study *study, double fps)
{
    double affordable = (double)HIGH_RATE_REAL_NS / (double)study->scene.frame_ns / fps;
    bool is_high = fps > 1.5 * limit_reference_fps(study->findings->limit);
    if (!is_high || study->runner.settings->seconds > 0)
        return study->scene.seconds;
    if (is_right_below_reference(study->findings))
        affordable = fmin(affordable, HIGH_RATE_S);
    return fmin(study->scene.seconds, fmax(floor(2 * affordable) / 2, 1));
}

static double frames_at(const struct study *study, double fps)
{
    return study->scene.opening_frames + fps * seconds_at(study, fps);
}

static bool play_at(struct study *study, double fps)
{
    struct film *film = new_script(study);
    struct take take = script_take_at(study->findings, fps);
    take.length_ns = (int64_t)(seconds_at(study, fps) * 1e9);
    take.still_ns = (int64_t)(study->result->still_s * 1e9);
    take.frames = FILM_SHOTS;
    script_add(film, take);
    return play(study, frames_at(study, fps));
}

/* A game's first start may differ from its later ones, so a second control has a chance too. */
static bool play_controls(struct study *study)
{
    const struct film *film = study->runner.film;
    double fps = limit_reference_fps(study->findings->limit);
    for (int try = 0; try < 2 && study->findings->control == RUNS_DIFFER; try++) {
        progress_stage(0.32 + 0.08 * try, "control run");
        if (try > 0)
            keep_reference(study, script_footage(film));
        if (!play_at(study, fps))
            return false;
        study->findings->control = match_control(study->reference, script_footage(film));
    }
    result_add_strip(study->result, fps, film);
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

static void measure(struct study *study, struct rate *rate, struct footage run)
{
    struct findings *findings = study->findings;
    if (!findings_note_reached(rate, footage_fps(run)))
        return;
    struct match match = match_run(study->reference, run);
    rate->speed = match.speed;
    study->late_speeds[rate - findings->rates] = late_speed(study->reference, run);
    rate->drift_s = match.drift_s + findings->scene_from_s;
    findings->tick_fps = match_tick_rate(run);
    if (!isnan(match.locked_share))
        findings->locked_share = match.locked_share;
}

static bool play_rates(struct study *study)
{
    struct findings *findings = study->findings;
    double all_frames = 0;
    double frames = 0;
    findings->method = METHOD_MATCH;
    for (struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        if (findings_needs_run(findings, rate->fps))
            all_frames += frames_at(study, rate->fps);
        else
            measure(study, rate, script_footage(study->runner.film));
    }
    for (struct rate *rate = findings->rates; rate < findings->rates + findings->rate_count;
         rate++) {
        if (!findings_needs_run(findings, rate->fps))
            continue;
        frames += frames_at(study, rate->fps);
        progress_stage(0.4 + 0.6 * frames / all_frames, "at %g FPS", rate->fps);
        if (!play_at(study, rate->fps))
            return false;
        measure(study, rate, script_footage(study->runner.film));
        result_add_strip(study->result, rate->fps, study->runner.film);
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

/* A game that measures its frame rate once a second is wrong only until it has. By then its run may
 * have left the reference behind, so only the rough speeds can show that; and they must all agree.
 */
static void allow_for_adapting(const struct study *study)
{
    struct findings *findings = study->findings;
    struct findings late = *findings;
    int wrong = 0;
    late.method = METHOD_MOTION;
    late.locked_share = NAN;
    late.adapts = true;
    late.control = RUNS_ALIKE; /* its drift has that cause, and needs no note of its own */
    for (int i = 0; i < late.rate_count; i++) {
        if (!findings_is_wrong(findings, &findings->rates[i]))
            continue;
        late.rates[i].speed = study->late_speeds[i];
        if (!(fabs(log(late.rates[i].speed)) < 0.25 * fabs(log(findings->rates[i].speed))))
            return;
        wrong++;
    }
    if (wrong >= 2)
        *findings = late;
}

static void play_medley(struct study *study)
{
    struct medley medley;
    struct film *film = new_script(study);
    int64_t frame_ns = max64(study->scene.frame_ns, 1);
    medley_script(
        &medley, film, study->findings,
        (unsigned)clamp64(MEDLEY_REAL_NS / frame_ns, MEDLEY_FRAMES_MIN, MEDLEY_FRAMES_MAX),
        frame_ns, 0);
    progress_stage(1, "all rates in one run");
    if (!play(study, study->scene.opening_frames + medley.frames))
        return;
    struct footage footage = script_footage(film);
    struct findings *findings = study->findings;
    medley_measure(&medley, film, findings);
    if (footage.count)
        findings->scene_to_s = findings->scene_from_s + footage_seconds(footage, footage.count - 1);
    study->result->strip_count = 0;
    result_add_strip(study->result, NAN, film);
}

static void conduct(struct study *study)
{
    struct findings *findings = study->findings;
    progress_stage(0.25, "first run: finding the scene and the game's own limit");
    if (!scout_run(&study->runner, study->result, &study->scene))
        return;
    keep_reference(study, study->scene.footage);
    findings_plan(findings);
    double highest = findings->rates[findings->rate_count - 1].fps;
    double shortest_s = study->scene.seconds;
    if (findings_needs_run(findings, highest) && study->runner.settings->seconds == 0)
        shortest_s = fmin(seconds_at(study, highest), HIGH_RATE_S);
    study->result->still_s = shortest_s / STRIP_STILLS;
    if (!play_controls(study) || (findings->control != RUNS_DIFFER && !play_rates(study)))
        return;
    if (has_most_speeds(findings))
        allow_for_adapting(study);
    else
        play_medley(study);
}

static char *join_words(char *const *words)
{
    char *text = format("%s", text_basename(*words));
    while (*++words) {
        char *longer = format("%s %s", text, *words);
        free(text);
        text = longer;
    }
    return text;
}

int study_run(const struct settings *settings, struct result *result)
{
    const char *game = settings->game[0];
    char *path = program_find(game);
    if (!path) {
        bool exists = strchr(game, '/') && access(game, F_OK) == 0;
        say("cannot run %s: %s", game, exists ? "it is not an executable file" : "not found");
        return exists ? EXIT_NOT_RUNNABLE : EXIT_NOT_FOUND;
    }
    free(path);
    result->name = text_basename(game);
    result->command = join_words(settings->game);
    if (program_obstacle(game)) {
        result_fail(result, format("%s %s", game, program_obstacle(game)));
        return 0;
    }
    if (!settings->quiet)
        say("%s will be started several times, with your own settings and saves, and ended each "
            "time without warning. Leave its window alone. The time limit is %g s without a frame",
            game, settings->timeout_s);

    struct study study = {.result = result, .findings = &result->findings};
    bool opened = runner_open(&study.runner, settings);
    if (opened)
        conduct(&study);
    runner_close(&study.runner);
    free((void *)study.reference.shots);
    return opened ? 0 : EXIT_FAILURE;
}
