#include "time/pacer.h"

/* The spin before a deadline covers all recent oversleeps except this many. */
#define SPIN_OUTLIERS 4
/* A frame that was this late only because it had been held is made up for over several frames. */
#define EASING_MIN_NS (3 * NS_PER_MS)
#define EASING_FRAMES 2
/* The load is a mean over about this many frames, none of which counts as more than
 * four periods. */
#define LOAD_FRAMES 16
#define LOAD_PERIODS_MAX 4
/* This many slow frames in a row are a slow scene, and not a hitch. */
#define SLOW_SCENE_FRAMES 16
/* The GPU is asked whether it has finished no more often than this. */
#define LOOK_STEP_MIN_NS (150 * NS_PER_US)

void pacer_set_cap(struct pacer *pacer, struct ratio fps)
{
    if (fps.num == pacer->fps.num && fps.den == pacer->fps.den)
        return;
    int64_t period_ns = fps.num ? NS_PER_S * fps.den / fps.num : 0;
    if (pacer->period_ns == 0)
        pacer->released_ns = 0;
    pacer->deadline_ns += period_ns - pacer->period_ns;
    pacer->fps = fps;
    pacer->easing_ns = 0;
    pacer->period_ns = period_ns;
    pacer->period_rest = fps.num ? NS_PER_S * fps.den % fps.num : 0;
    pacer->carry = 0;
}

static void note_load(struct pacer *pacer, int64_t took_ns)
{
    bool is_quick_among_slow =
        took_ns < pacer->period_ns && pacer->slow_streak > 0 && pacer->load_ns > pacer->period_ns;
    pacer->mixed_frames_left =
        is_quick_among_slow ? SLOW_SCENE_FRAMES : (int)max64(pacer->mixed_frames_left - 1, 0);
    pacer->load_ns +=
        (min64(took_ns, LOAD_PERIODS_MAX * pacer->period_ns) - pacer->load_ns) / LOAD_FRAMES;
    pacer->slow_streak =
        took_ns > pacer->period_ns ? (int)min64(pacer->slow_streak + 1, SLOW_SCENE_FRAMES) : 0;
}

static void restart_grid(struct pacer *pacer, enum pace pace, int64_t present_ns)
{
    pacer->deadline_ns = present_ns;
    pacer->easing_ns = 0;
    /* In this mode the grid marks the starts of frames, and the next present is to be a period
     * away. */
    if (pace == PACE_LATENCY)
        pacer->deadline_ns += max64(pacer->period_ns - forecast_usual_ns(&pacer->forecast), 0);
}

struct real_time pacer_recap(struct pacer *pacer, struct ratio fps, struct real_time until,
                             struct real_time now)
{
    int64_t deadline_ns = pacer->deadline_ns;
    int64_t period_ns = pacer->period_ns;
    pacer_set_cap(pacer, fps);
    int64_t shift_ns = max64(pacer->period_ns - period_ns, now.ns - until.ns);
    pacer->deadline_ns = deadline_ns + shift_ns;
    pacer->due_ns += pacer->due_ns == until.ns ? shift_ns : 0;
    pacer->released_ns += pacer->released_ns == until.ns ? shift_ns : 0;
    return (struct real_time){until.ns + shift_ns};
}

void pacer_restart(struct pacer *pacer, struct real_time now)
{
    pacer->released_ns = now.ns;
    pacer->deadline_ns = now.ns + pacer->period_ns;
    pacer->easing_ns = 0;
}

/* Moves the grid to this frame. It goes back over the next few, so that one very short frame does
 * not follow the long one. */
static void ease_back(struct pacer *pacer, int64_t now_ns)
{
    int64_t late_ns = min64(now_ns - pacer->deadline_ns, pacer->period_ns - pacer->easing_ns);
    pacer->deadline_ns += late_ns;
    pacer->easing_ns += late_ns;
    pacer->easing_step_ns = pacer->easing_ns / EASING_FRAMES + 1;
}

/* The next frames make up for a late one, which keeps the mean rate. They do not if that would show
 * as a burst. In a slow scene the grid follows the game, so that no quick frames follow its end. A
 * game that mixes slow and quick frames may run a period behind, as it needs the quick ones for its
 * rate. */
static void handle_lateness(struct pacer *pacer, enum pace pace, int64_t now_ns)
{
    bool whole_period = now_ns - pacer->deadline_ns >= pacer->period_ns;
    bool too_slow = pacer->load_ns > pacer->period_ns && pacer->mixed_frames_left > 0;
    if (pacer->slow_streak == SLOW_SCENE_FRAMES)
        pacer->deadline_ns = now_ns;
    else if (whole_period && too_slow)
        pacer->deadline_ns = now_ns - pacer->period_ns;
    else if (whole_period)
        restart_grid(pacer, pace, now_ns);
    else if (pace == PACE_AUTO && pacer->slow_streak == 0 && pacer->was_held &&
             now_ns - pacer->deadline_ns >= EASING_MIN_NS)
        ease_back(pacer, now_ns);
}

struct real_time pacer_ready(struct pacer *pacer, enum pace pace, struct real_time now)
{
    pacer->ready_ns = pacer->due_ns = now.ns;
    if (pacer->period_ns == 0)
        return now;
    if (pacer->released_ns == 0) {
        /* A window's first frame is shown at once, and the grid starts there. */
        restart_grid(pacer, pace, now.ns);
        return now;
    }
    note_load(pacer, pacer->swap_ns + now.ns - pacer->released_ns);
    if (now.ns > pacer->deadline_ns)
        handle_lateness(pacer, pace, now.ns);
    else if (pace != PACE_LATENCY)
        pacer->due_ns = pacer->deadline_ns;
    return (struct real_time){pacer->due_ns};
}

struct real_time pacer_next_look(const struct pacer *pacer, struct real_time now)
{
    int64_t step_ns = max64((now.ns - pacer->ready_ns) / 8, LOOK_STEP_MIN_NS);
    return (struct real_time){
        max64(now.ns + step_ns, pacer->ready_ns + pacer->gpu_floor_ns * 3 / 4)};
}

void pacer_drawn(struct pacer *pacer, struct real_time now, bool in_time)
{
    if (pacer->period_ns == 0 || pacer->released_ns == 0)
        return;
    int64_t work_ns = now.ns - pacer->released_ns;
    if (pacer->ready_ns >= pacer->released_ns)
        forecast_add(&pacer->forecast, in_time ? work_ns : work_ns * 5 / 4);
    pacer->gpu_floor_ns = min64(now.ns - pacer->ready_ns, pacer->gpu_floor_ns + LOOK_STEP_MIN_NS);
}

static void advance_deadline(struct pacer *pacer)
{
    int64_t eased_ns = min64(pacer->easing_ns, pacer->easing_step_ns);
    pacer->easing_ns -= eased_ns;
    pacer->deadline_ns += pacer->period_ns - eased_ns;
    pacer->carry += pacer->period_rest;
    if (pacer->carry >= pacer->fps.num) {
        pacer->carry -= pacer->fps.num;
        pacer->deadline_ns++;
    }
}

struct real_time pacer_presented(struct pacer *pacer, enum pace pace, struct real_time now)
{
    if (pacer->period_ns == 0)
        return now;
    pacer->swap_ns = now.ns - pacer->due_ns;
    int64_t release_ns = pace == PACE_LATENCY ? pacer->deadline_ns : now.ns;
    advance_deadline(pacer);
    if (pace == PACE_AUTO && pacer->forecast.work.count > 0)
        release_ns = pacer->deadline_ns - forecast_next_ns(&pacer->forecast);
    pacer->was_held = release_ns > now.ns;
    pacer->released_ns = max64(release_ns, now.ns);
    return (struct real_time){pacer->released_ns};
}

void pacer_release_at(struct pacer *pacer, struct real_time release)
{
    pacer->released_ns = release.ns;
}

void pacer_forget_work(struct pacer *pacer)
{
    pacer->forecast = (struct forecast){0};
}

struct real_time pacer_wake_time(const struct pacer *pacer, struct real_time until)
{
    return (struct real_time){
        until.ns - min64(samples_longest(&pacer->oversleep, SPIN_OUTLIERS), PACER_SPIN_MAX_NS)};
}

void pacer_woke(struct pacer *pacer, int64_t late_ns)
{
    samples_add(&pacer->oversleep, late_ns);
}
