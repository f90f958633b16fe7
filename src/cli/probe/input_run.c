#include "cli/probe/input_run.h"

#include <math.h>
#include <xkbcommon/xkbcommon-keysyms.h>

#include "analysis/probe/parting.h"
#include "cli/input/playhead.h"
#include "cli/probe/progress.h"
#include "cli/probe/script.h"
#include "cli/util/say.h"
#include "ipc/page_probe.h"

/* A run has its own rate this long before the first input. A study of the limiter needs the second
 * span before that. */
#define LEAD_NS (300 * NS_PER_MS)
#define STUDY_NS (700 * NS_PER_MS)
/* A game with fixed steps most likely ticks at the script's round times, where rounding would
 * decide which tick gets the input. The script is played this much later, between the ticks of
 * usual rates. */
#define OFF_TICK_NS (2350 * NS_PER_US)
/* Pictures are taken at least this far apart, which bounds a long run's memory. */
#define PICTURE_GAP_NS (12 * NS_PER_MS)

struct playing {
    struct input_stage *stage;
    struct input_run *run;
    struct film *film;
    struct cue *cue;
    struct playhead playhead;
    int64_t opening_end_ns;
    size_t frame;
    int64_t origin_ns;
    int64_t moment_ns;   /* the latest at which input was due */
    bool has_late_input; /* of that moment */
    struct script_event last_press;
    int64_t picture_ns;
    size_t rate_frames;
    int64_t held_ns; /* how much longer the game's limiter has made those frames */
};

/* Late input is to show how far a frame's error can carry the player. Keys that go opposite ways
 * would make up for each other, so those that usually go back get the opposite error. */
static bool lengthens(const struct script_event *event)
{
    bool is_release = event->kind <= INPUT_BUTTON && !event->b;
    bool goes_back =
        event->kind == INPUT_KEY && (event->a == XKB_KEY_Left || event->a == XKB_KEY_Down ||
                                     event->a == XKB_KEY_a || event->a == XKB_KEY_s);
    return is_release != goes_back;
}

static bool shortens(const struct script_event *event)
{
    return !lengthens(event);
}

static bool is_any(const struct script_event *event)
{
    return true;
}

static void write_film(struct playing *playing)
{
    const struct findings *findings = &playing->stage->result->findings;
    struct film *film = playing->film;
    bool studies = findings_needs_nudges(findings);
    film_file_clear(film);
    script_add(film, (struct take){.kind = TAKE_HEED});
    if (studies)
        script_add_study(film, 0);
    script_add(film, script_take_at(findings, playing->run->fps));
    playing->opening_end_ns = playing->stage->plan.from_ns - LEAD_NS - (studies ? STUDY_NS : 0);
}

static int64_t start_ns(const struct playing *playing)
{
    return playing->cue->start_ns - playing->origin_ns;
}

static int64_t set_end(struct playing *playing, int64_t end_ns)
{
    playing->cue->step_ns = end_ns - start_ns(playing);
    return cue_next_start_ns(playing->cue) - playing->origin_ns;
}

/* A recording has its own frames for the opening. */
static void end_opening_frame(struct playing *playing)
{
    const struct input_script *script = playing->stage->plan.script;
    struct limit limit = playing->stage->result->findings.limit;
    int64_t end_ns = input_script_frame_ns(script, playing->frame + 1);
    if (end_ns == NS_FOREVER)
        end_ns = max64(start_ns(playing), 0) + llround(1e9 / limit_reference_fps(limit));
    if (set_end(playing, end_ns) >= playing->opening_end_ns)
        playing->film->cut = 1;
    if (end_ns + PLAYHEAD_SLACK_NS <= playing->stage->plan.from_ns)
        playhead_play(&playing->playhead, &playing->stage->seat, end_ns, NULL);
}

/* A moment has the events that are nearer to it than to the next. */
static int64_t reach_ns(const struct playing *playing)
{
    return playing->moment_ns + playing->stage->plan.grid_ns / 2 - PLAYHEAD_SLACK_NS;
}

/* A run with late input keeps to the frames of the others. */
static int64_t next_moment_ns(const struct playing *playing)
{
    struct playhead ahead = playing->playhead;
    while (playing->has_late_input && playhead_due(&ahead, reach_ns(playing)))
        playhead_advance(&ahead);
    return input_plan_moment(&playing->stage->plan, playhead_next_ns(&ahead), playing->moment_ns);
}

static void count_turn(struct playing *playing)
{
    struct playhead ahead = playing->playhead;
    struct script_event *last = &playing->last_press;
    bool is_new = false;
    for (const struct script_event *event; (event = playhead_due(&ahead, reach_ns(playing)));
         playhead_advance(&ahead)) {
        if (event->kind > INPUT_BUTTON || !event->b)
            continue;
        is_new |= event->kind != last->kind || event->a != last->a;
        *last = *event;
    }
    playing->run->turns += is_new;
}

/* Returns the test for this moment's late events, or NULL if it has none. */
static playhead_test *late_test(const struct input_run *run)
{
    if (run->way == (run->turns % 2 ? INPUT_ODD_TURNS_LATE : INPUT_EVEN_TURNS_LATE))
        return is_any;
    if (run->way == INPUT_SHORTER)
        return shortens;
    return run->way == INPUT_LONGER ? lengthens : NULL;
}

/* Input that comes just after a frame has begun is read in the next, whose dt starts there. So it
 * acts from its moment on, at any rate. */
static void give_input(struct playing *playing)
{
    struct playhead *playhead = &playing->playhead;
    struct seat *seat = &playing->stage->seat;
    int64_t now_ns = start_ns(playing) + PLAYHEAD_SLACK_NS;
    int64_t moment_ns = next_moment_ns(playing);
    if (playing->has_late_input &&
        now_ns >= min64(playing->moment_ns + PARTING_LATE_NS, moment_ns)) {
        playhead_play(playhead, seat, reach_ns(playing), NULL);
        playing->has_late_input = false;
    }
    if (now_ns < moment_ns)
        return;
    playing->moment_ns = moment_ns;
    count_turn(playing);
    playhead_test *waits = late_test(playing->run);
    playing->has_late_input = waits;
    if (playing->run->way != INPUT_LEFT_OUT) {
        playhead_play(playhead, seat, reach_ns(playing), waits);
        return;
    }
    while (playhead_due(playhead, reach_ns(playing)))
        playhead_advance(playhead);
}

static void take_pictures(struct playing *playing)
{
    struct film *film = playing->film;
    struct clip *clip = playing->run->clip;
    if (clip && film->still_count && clip->count < CLIP_STILLS)
        clip->stills[clip->count++] = film->stills[0];
    if (!clip && film->shot_count) {
        film->shots[0].game_ns = start_ns(playing);
        film->shots[0].waited_ns = 0;
        g_array_append_val(playing->run->shots, film->shots[0]);
    }
    film->shot_count = film->still_count = film->take_stills = 0;
}

/* Returns false if the run needs no more frames. */
static bool ask_for_pictures(struct playing *playing, int64_t next_ns, int64_t period_ns)
{
    struct take *take = &playing->film->takes[playing->film->take_count - 1];
    const struct clip *clip = playing->run->clip;
    if (clip) {
        double due_s = clip->from_s + clip->count * CLIP_STEP_S;
        take->shoots = false;
        take->still_ns = (double)next_ns + (double)period_ns / 2 >= due_s * 1e9;
        return clip->count < CLIP_STILLS;
    }
    take->shoots = next_ns - playing->picture_ns >= PICTURE_GAP_NS;
    playing->picture_ns = take->shoots ? next_ns : playing->picture_ns;
    return next_ns <= playing->stage->plan.to_ns;
}

static void begin_rate(struct playing *playing)
{
    const struct input_plan *plan = &playing->stage->plan;
    /* If the opening has overrun the first input, the script has waited for it. */
    playing->origin_ns +=
        max64(start_ns(playing) + 2 * plan->grid_ns - plan->from_ns, 0) + OFF_TICK_NS;
    playing->moment_ns = start_ns(playing);
    playing->picture_ns = -NS_FOREVER;
    playing->playhead.splits_taps = true;
    playing->film->still_count = 0;
}

static void end_rate_frame(struct playing *playing)
{
    struct input_run *run = playing->run;
    if (playing->rate_frames++ == 0)
        begin_rate(playing);
    take_pictures(playing);
    give_input(playing);
    int64_t period_ns = llround(1e9 / run->fps);
    int64_t next_ns = set_end(
        playing, input_plan_frame_end(start_ns(playing), period_ns, next_moment_ns(playing)));
    playing->held_ns += max64(playing->cue->now_ns - playing->cue->start_ns - period_ns, 0);
    run->reached_fps =
        1e9 / ((double)period_ns + (double)playing->held_ns / (double)playing->rate_frames);
    if (ask_for_pictures(playing, next_ns, period_ns))
        return;
    seat_release(&playing->stage->seat);
    playing->film->cut = FILM_TAKES;
}

static bool end_frame(struct playing *playing)
{
    struct input_stage *stage = playing->stage;
    if (playing->frame == 0) {
        playing->origin_ns = cue_origin_ns(playing->cue, &stage->start.clock_ns);
        if (!seat_take(&stage->seat))
            return result_fail(stage->result, SEAT_NO_WINDOW);
        if (!input_script_is_recording(stage->plan.script))
            seat_enter(&stage->seat);
    }
    if (playing->film->take == 0)
        end_opening_frame(playing);
    else if (playing->film->take == playing->film->take_count - 1)
        end_rate_frame(playing);
    playing->frame++;
    progress_show((double)start_ns(playing) / (double)stage->plan.to_ns);
    cue_answer(playing->cue);
    return true;
}

bool input_run_play(struct input_stage *stage, struct input_run *run)
{
    struct runner *runner = stage->runner;
    struct playing playing = {.stage = stage,
                              .run = run,
                              .film = runner->film,
                              .cue = page_cue(runner->page),
                              .playhead.script = stage->plan.script};
    run->shots = g_array_new(false, false, sizeof(struct shot));
    write_film(&playing);
    seat_start_at(&stage->seat, &stage->start);
    runner->directs = true;
    runner_start(runner);
    enum run_state state;
    bool fine = true;
    while (fine && (state = runner_poll(runner)) == RUN_GOING)
        fine = !cue_is_asked(playing.cue) || end_frame(&playing);
    run->window = stage->seat.desktop.window;
    seat_release(&stage->seat);
    /* The input may make the game quit, crash or hang, which is an outcome like any other. */
    bool has_stopped = (state == RUN_EXITED || state == RUN_SILENT) && playing.rate_frames > 0;
    run->end_s = (double)start_ns(&playing) / 1e9;
    if (fine && runner->film->trouble)
        fine = result_fail(stage->result, result_trouble(runner->film));
    else if (fine && state != RUN_DONE && !has_stopped)
        fine = result_fail(stage->result, format("while the script was played, %s",
                                                 runner_explain(runner, state)));
    runner_stop(runner);
    return fine;
}
