#include "cli/probe/first_run.h"

#include <math.h>

#include "analysis/probe/opening.h"
#include "base/clock.h"
#include "cli/control/games.h"
#include "cli/probe/progress.h"
#include "cli/probe/script.h"
#include "cli/util/say.h"
#include "ipc/page_probe.h"

/* The first run looks for a later scene until this much game time, or this much real time, has
 * passed. It always takes a moment of real time, in which a loading thread may finish. */
#define AHEAD_S 12.0
#define AHEAD_REAL_S 4.0
#define MOMENT_REAL_S 0.6
/* It goes on for this long while nothing has moved, or while the scene has only just changed. */
#define STILL_SCENE_S 30.0
#define STILL_SCENE_REAL_S 12.0
#define SETTLING_REAL_S 7.0
/* After this much real time it settles for whatever it has. */
#define SLOW_REAL_S 40.0

/* A game that draws this quickly can afford to be compared for a second longer. */
#define QUICK_FRAME_NS (3 * NS_PER_MS)
/* The game's own limit is measured over this many frames. */
#define LIMIT_FRAMES 60
/* The search for the opening is costly, so it is repeated only this often. */
#define LOOK_NS (200 * NS_PER_MS)

struct first_run {
    const struct probe_request *request;
    struct runner *runner;
    unsigned take;
    struct real_time looked;
};

static double real_seconds(struct footage footage)
{
    return (double)(footage.shots[footage.count - 1].real_ns - footage.shots[0].real_ns) / 1e9;
}

/* Returns the real time of a frame. Only the later frames count, since loading may slow the
 * first. */
static int64_t frame_ns(struct footage footage)
{
    footage = footage_part(footage, footage.count / 2, footage.count);
    return (int64_t)(real_seconds(footage) * 1e9) / (int64_t)footage.count;
}

static double seconds_for(const struct first_run *first_run, struct footage footage)
{
    double asked = first_run->request->seconds;
    if (asked > 0)
        return asked;
    /* A very slow limiter still has to give enough frames. */
    double least = fmin(4 * MATCH_SHOTS_MIN / footage_fps(footage), AHEAD_S);
    return fmax(frame_ns(footage) < QUICK_FRAME_NS ? 3 : 2, ceil(least));
}

static bool has_seen_enough(struct first_run *first_run, struct footage footage)
{
    double game_s = footage_seconds(footage, footage.count - 1);
    double real_s = real_seconds(footage);
    double needed_s = seconds_for(first_run, footage) + 1;
    double done = fmin(fmax(game_s / AHEAD_S, real_s / AHEAD_REAL_S), game_s / needed_s);
    progress_show(done);
    if (footage.count >= FILM_SHOTS - 4 * LIMIT_FRAMES || real_s > SLOW_REAL_S ||
        (first_run->runner->film->trouble && real_s > MOMENT_REAL_S))
        return true;
    if (done < 1 || real_s < MOMENT_REAL_S || clock_now().ns - first_run->looked.ns < LOOK_NS)
        return false;
    first_run->looked = clock_now();
    struct opening opening = opening_find(footage, needed_s - 1);
    return (opening.moves && opening.is_settled) || game_s > STILL_SCENE_S ||
           real_s > (opening.moves ? SETTLING_REAL_S : STILL_SCENE_REAL_S);
}

static void write_script(struct first_run *first_run)
{
    struct film *film = first_run->runner->film;
    int64_t skip_ns = (int64_t)(first_run->request->skip_s * 1e9);
    /* The first frame gets a take of its own, for the shot from which the scene's time is
     * counted. */
    script_add(film, (struct take){.kind = TAKE_NATURAL, .frames = 1, .shoots = true});
    if (skip_ns > 0)
        script_add(film, (struct take){.kind = TAKE_NATURAL, .length_ns = skip_ns});
    first_run->take = script_add(film, (struct take){.kind = TAKE_NATURAL,
                                                     .frames = FILM_SHOTS - 2 * LIMIT_FRAMES,
                                                     .still_ns = NS_PER_S,
                                                     .shoots = true,
                                                     .pictures = true});
    script_add_limit(film, LIMIT_FRAMES, 0);
}

static void note_presenter(const struct runner *runner, struct game_names *names)
{
    struct game game = {.page = runner->page};
    g_strlcpy(game.page_name, runner->page_name, sizeof(game.page_name));
    if (game_identify(&game))
        game_names_settle(names, game.name);
}

static bool play(struct first_run *first_run, struct result *result)
{
    struct runner *runner = first_run->runner;
    struct film *film = runner->film;
    enum run_state state;
    runner_start(runner);
    while ((state = runner_poll(runner)) == RUN_GOING) {
        struct footage footage = footage_of_take(script_footage(film), first_run->take);
        if (footage.count > 1 && !result->names.presenter[0])
            note_presenter(runner, &result->names);
        if (!film->cut && footage.count > 1 && has_seen_enough(first_run, footage))
            film->cut = first_run->take + 1;
    }
    size_t shots = footage_of_take(script_footage(film), first_run->take).count;
    bool fine = shots >= (size_t)2 * MATCH_SHOTS_MIN &&
                (state == RUN_DONE || (state == RUN_EXITED && runner->status == 0));
    if (film->trouble)
        fine = result_fail(result, result_trouble(film));
    else if (!fine && state == RUN_DONE)
        result->findings.doubt = DOUBT_SHORT;
    else if (!fine)
        result_fail(result, runner_explain(runner, state));
    runner_stop(runner);
    return fine;
}

static struct limit read_limit(const struct first_run *first_run, struct footage footage)
{
    const struct runner *runner = first_run->runner;
    int swap_interval = page_swap_interval(runner->page);
    /* Sound keeps real time, so the longest take gives its rate best. */
    if (runner->film->state == FILM_DONE && isnan(limit_sound_fps(footage)))
        return script_read_limit(runner->film, first_run->take + 1, swap_interval);
    return limit_find(footage, (struct footage){0}, swap_interval);
}

bool first_run_play(const struct probe_request *request, struct runner *runner,
                    struct result *result, struct scene_plan *scene_plan)
{
    struct first_run first_run = {.request = request, .runner = runner};
    struct findings *findings = &result->findings;
    write_script(&first_run);
    if (!play(&first_run, result))
        return false;
    struct footage footage = footage_of_take(script_footage(runner->film), first_run.take);
    double seconds = seconds_for(&first_run, footage);
    struct opening opening = opening_find(footage, seconds);
    size_t first = opening.moves ? opening.end : 0;
    size_t end = opening.moves ? footage_at(footage, footage_seconds(footage, first) + seconds)
                               : footage.count - 1;
    struct footage scene = footage_part(footage, first, end > first ? end : footage.count);
    *scene_plan = (struct scene_plan){scene.shots[0].number, seconds, frame_ns(footage), scene};

    findings->limit = read_limit(&first_run, footage);
    findings->is_threaded = runner->film->is_threaded;
    int64_t start_ns = scene.shots[0].game_ns - scene.shots[0].waited_ns;
    findings->scene_from_s = (double)max64(start_ns - runner->film->shots[0].game_ns, 0) / 1e9;
    findings->scene_to_s = findings->scene_from_s + footage_seconds(scene, scene.count - 1);
    if (opening.moves)
        return true;
    findings->doubt = DOUBT_STATIC;
    result->still_s = 1;
    result_add_strip(result, NAN, runner->film);
    return false;
}
