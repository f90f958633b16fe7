#include "cli/probe/physics.h"

#include <math.h>

#include "analysis/probe/parting.h"
#include "cli/probe/input_run.h"
#include "cli/probe/progress.h"
#include "cli/util/say.h"

/* If more than this share of what moves has to be ignored, too little is left to judge by. */
#define IGNORED_MAX 0.75
/* Runs that end further apart than this have not ended alike. */
#define ENDS_APART_S 0.3
/* So many control runs are played before the pictures of a rate are said to differ. */
#define CONTROL_RUNS 2
/* A clip begins this long before the runs part. */
#define CLIP_LEAD_S 0.4

struct trial {
    struct input_stage stage;
    struct physics *physics;
    struct findings plain; /* with the verdict from the runs without input */
    double reference_fps;
    struct input_run references[PARTING_REFERENCES_MAX];
    struct input_run idle_reference;
    struct parting_rule rule;
    int controls;
    double done; /* the share of the progress bar that is full */
    bool has_failed;
};

/* Returns whether there is enough to compare. */
static bool play(struct trial *trial, struct input_run *run, const char *what)
{
    /* How many runs it will take is not known. */
    trial->done += (1 - trial->done) / 6;
    progress_stage(trial->done, "%s at %.4g FPS", what, run->fps);
    trial->has_failed = trial->has_failed || !input_run_play(&trial->stage, run);
    return !trial->has_failed && run->shots->len >= MATCH_SHOTS_MIN;
}

static void drop(struct input_run *run)
{
    g_clear_pointer(&run->shots, g_array_unref);
}

static bool add_reference(struct trial *trial, enum input_way way)
{
    struct input_run *run = &trial->references[way];
    *run = (struct input_run){.fps = trial->reference_fps, .way = way};
    if (!play(trial, run, way == INPUT_ON_TIME ? "the input" : "the input a frame late"))
        return false;
    trial->rule.references[trial->rule.reference_count++] = input_run_footage(run);
    trial->rule.cell_width = (double)run->window.width / THUMB_WIDTH;
    trial->rule.cell_height = (double)run->window.height / THUMB_HEIGHT;
    return true;
}

/* What differs between two runs at one rate says nothing about another rate. */
static void ignore_chance(struct trial *trial)
{
    struct input_run control = {.fps = trial->reference_fps};
    trial->controls++;
    if (play(trial, &control, "a control run")) {
        struct parting_rule rule = trial->rule;
        rule.reference_count = 1;
        struct parting parting = parting_find(&rule, input_run_footage(&control), control.fps);
        trial->physics->does_not_repeat |= !isnan(parting.from_s);
        parting_ignore(&trial->rule, &parting.cells);
    }
    drop(&control);
}

/* Nor is it the input's doing if it differs without input, as a frame rate counter does. */
static void ignore_idle(struct trial *trial, struct parting_rule *rule, double fps)
{
    struct input_run *reference = &trial->idle_reference;
    struct input_run run = {.fps = fps, .way = INPUT_LEFT_OUT};
    if (!reference->shots) {
        *reference = (struct input_run){.fps = trial->reference_fps, .way = INPUT_LEFT_OUT};
        play(trial, reference, "no input");
    }
    if (play(trial, &run, "no input") && reference->shots->len >= MATCH_SHOTS_MIN) {
        struct parting_rule idle = *rule;
        idle.references[0] = input_run_footage(reference);
        idle.reference_count = 1;
        struct parting parting = parting_find(&idle, input_run_footage(&run), fps);
        parting_ignore(rule, &parting.cells);
    }
    drop(&run);
}

/* Each innocent cause takes more runs to rule out, so it is looked into only while the runs still
 * seem to part. */
static struct parting find_parting(struct trial *trial, struct footage run, double fps)
{
    struct parting parting = parting_find(&trial->rule, run, fps);
    if (!isnan(parting.from_s) && !trial->references[INPUT_SHORTER].shots) {
        ignore_chance(trial);
        add_reference(trial, INPUT_SHORTER);
        add_reference(trial, INPUT_LONGER);
        parting = parting_find(&trial->rule, run, fps);
    }
    if (!isnan(parting.from_s) && trial->references[INPUT_ON_TIME].turns > 1 &&
        !trial->references[INPUT_ODD_TURNS_LATE].shots) {
        add_reference(trial, INPUT_ODD_TURNS_LATE);
        add_reference(trial, INPUT_EVEN_TURNS_LATE);
        parting = parting_find(&trial->rule, run, fps);
    }
    return parting;
}

static struct physics_rate physics_unknown(double fps)
{
    return (struct physics_rate){fps, PHYSICS_UNKNOWN, NAN, NAN, NAN, NAN, false};
}

static struct physics_rate judge(struct trial *trial, const struct rate *rate, struct footage run)
{
    struct parting parting = find_parting(trial, run, rate->fps);
    struct parting_rule rule = trial->rule;
    if (!isnan(parting.from_s))
        ignore_idle(trial, &rule, rate->fps);
    double ignored = parting_ignored_share(&rule);
    /* At a wrong speed, all that moves differs even without input. */
    bool is_plain = ignored > IGNORED_MAX && findings_is_wrong(&trial->plain, rate);
    if (is_plain)
        ignored = 0;
    else if (!isnan(parting.from_s))
        parting = parting_find(&rule, run, rate->fps);
    /* Runs that part before the input, and otherwise than without it, have done so by chance. */
    const struct input_plan *plan = &trial->stage.plan;
    if (!is_plain && parting.from_s * 1e9 < (double)(plan->from_ns - plan->grid_ns))
        trial->physics->does_not_repeat = true;
    trial->physics->ignored_share = fmax(trial->physics->ignored_share, ignored);
    bool parts = !isnan(parting.from_s);
    /* One control run may have repeated the reference by luck. */
    if (parts && !trial->physics->does_not_repeat && trial->controls < CONTROL_RUNS)
        ignore_chance(trial);
    if (ignored > IGNORED_MAX || (parts && trial->physics->does_not_repeat))
        return physics_unknown(rate->fps);
    return (struct physics_rate){rate->fps,      parts ? PHYSICS_DIFFERS : PHYSICS_SAME,
                                 parting.from_s, parting.seconds,
                                 parting.share,  parting.pixels,
                                 false};
}

static void play_rate(struct trial *trial, const struct rate *rate, struct physics_rate *judged)
{
    struct input_run run = {.fps = rate->fps};
    bool has_enough = play(trial, &run, "the input");
    double reference_end_s = trial->references[INPUT_ON_TIME].end_s;
    if (has_enough &&
        findings_was_reached(&(struct rate){.fps = rate->fps, .reached = run.reached_fps}))
        *judged = judge(trial, rate, input_run_footage(&run));
    if (judged->outcome != PHYSICS_DIFFERS && fabs(run.end_s - reference_end_s) > ENDS_APART_S) {
        judged->outcome = PHYSICS_DIFFERS;
        judged->from_s = fmin(run.end_s, reference_end_s);
        judged->ends_apart = true;
    }
    drop(&run);
}

static void add_clip(struct trial *trial, double fps)
{
    struct result *result = trial->stage.result;
    struct clip *clip = &result->clips[result->clip_count++];
    struct input_run run = {.fps = fps, .clip = clip};
    clip->fps = fps;
    clip->from_s = fmax(physics_from_s(trial->physics) - CLIP_LEAD_S,
                        (double)trial->stage.plan.from_ns / 1e9 - CLIP_STEP_S);
    clip->stills = allocate(NULL, CLIP_STILLS, sizeof(*clip->stills));
    play(trial, &run, "pictures for the page");
    drop(&run);
}

/* The page shows the reference between the lowest and the highest rate that differ. */
static void add_clips(struct trial *trial)
{
    const struct physics *physics = trial->physics;
    double lowest = trial->reference_fps;
    double highest = trial->reference_fps;
    for (int i = 0; i < physics->rate_count; i++) {
        if (physics->rates[i].outcome != PHYSICS_DIFFERS)
            continue;
        lowest = fmin(lowest, physics->rates[i].fps);
        highest = fmax(highest, physics->rates[i].fps);
    }
    if (lowest < trial->reference_fps)
        add_clip(trial, lowest);
    add_clip(trial, trial->reference_fps);
    if (highest > trial->reference_fps)
        add_clip(trial, highest);
}

static void play_rates(struct trial *trial)
{
    const struct findings *plain = &trial->plain;
    struct physics *physics = trial->physics;
    bool has_reference = add_reference(trial, INPUT_ON_TIME);
    if (has_reference) {
        physics->from_s = fmax((double)trial->rule.references[0].shots->game_ns / 1e9, 0);
        physics->to_s = trial->references[INPUT_ON_TIME].end_s;
    }
    physics->is_short = !has_reference;
    physics->is_still = has_reference && isnan(parting_ignored_share(&trial->rule));
    for (int i = 0; i < plain->rate_count; i++) {
        const struct rate *rate = &plain->rates[i];
        physics->rates[physics->rate_count++] = physics_unknown(rate->fps);
        /* A game that the way past its limiter makes fast would differ whatever its physics. */
        if (has_reference && !physics->is_still && findings_needs_run(plain, rate->fps) &&
            (!findings_was_hurried(plain, rate) || plain->verdict == VERDICT_FRAME_LOCKED))
            play_rate(trial, rate, &physics->rates[i]);
    }
}

void physics_play(const struct probe_request *request, struct runner *runner, struct result *result)
{
    struct trial trial = {
        .stage = {.runner = runner, .result = result, .start = request->input.start},
        .physics = &result->findings.physics,
        .plain = result->findings,
        .reference_fps = limit_reference_fps(result->findings.limit)};
    verdict_reach(&trial.plain);
    trial.stage.plan = input_plan_make(&request->input, request->skip_s);
    trial.stage.plan.grid_ns = input_plan_grid_ns(&trial.plain);
    trial.rule.reference_fps = trial.reference_fps;
    if (!seat_open(&trial.stage.seat, runner->page, runner->page_name)) {
        result_fail(result, "the input cannot be played");
        return;
    }
    progress_restart();
    trial.physics->was_tried = true;
    play_rates(&trial);
    if (request->html && physics_outcome(trial.physics) == PHYSICS_DIFFERS)
        add_clips(&trial);
    if (trial.has_failed)
        *trial.physics = (struct physics){0};
    for (int i = 0; i < PARTING_REFERENCES_MAX; i++)
        drop(&trial.references[i]);
    drop(&trial.idle_reference);
    desktop_close(&trial.stage.seat.desktop);
}
