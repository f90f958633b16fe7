#include "cli/probe/input_plan.h"

#include <math.h>

/* A recorded frame that took this long was loading. A scene between two loads lasts at least the
 * second span. */
#define LOAD_NS (400 * NS_PER_MS)
#define SCENE_MIN_NS (2 * NS_PER_S)
/* Without an end line, a run lasts this long after the last input. */
#define TAIL_NS (2 * NS_PER_S)
#define GRID_MAX_S 0.1001
/* Periods are rounded to nanoseconds, and add up to this much less or more. */
#define ROUNDING_NS (50 * NS_PER_US)

/* Returns the time of the first input from then on. Pointing does not count while there is other
 * input, since a recording begins with it. */
static int64_t first_input_ns(const struct input_script *script, int64_t from_ns)
{
    int64_t point_ns = NS_FOREVER;
    const struct script_event *event;
    for (size_t i = 0; (event = input_script_event(script, i)); i++) {
        if (event->time_ns >= from_ns && (event->kind != INPUT_POINT || i > 0))
            return event->time_ns;
        point_ns = event->time_ns >= from_ns ? event->time_ns : point_ns;
    }
    return point_ns;
}

/* Loading counts frames in most games, so the runs would reach a level at different times. They
 * part only in the last scene that has input. */
static int64_t find_start_ns(const struct input_script *script, int64_t end_ns)
{
    for (size_t frame = script->frames->len; frame-- > 1;) {
        int64_t start_ns = input_script_frame_ns(script, frame);
        if (start_ns - input_script_frame_ns(script, frame - 1) < LOAD_NS || start_ns >= end_ns)
            continue;
        if (end_ns - start_ns >= SCENE_MIN_NS && first_input_ns(script, start_ns) < end_ns)
            return first_input_ns(script, start_ns);
        end_ns = input_script_frame_ns(script, frame - 1);
    }
    return first_input_ns(script, 0);
}

struct input_plan input_plan_make(const struct input_script *script, double skip_s)
{
    struct input_plan plan = {script, llround(skip_s * 1e9), script->end_ns, 0};
    const struct script_event *last = input_script_event(script, script->events->len - 1);
    if (plan.to_ns == NS_FOREVER)
        plan.to_ns = (last ? last->time_ns : 0) + TAIL_NS;
    plan.from_ns =
        plan.from_ns ? first_input_ns(script, plan.from_ns) : find_start_ns(script, plan.to_ns);
    return plan;
}

static bool has_whole_frames(double span_s, double fps)
{
    return fabs(remainder(span_s, 1 / fps)) * 1e9 < ROUNDING_NS;
}

/* It is a few frames of the lowest rate. Each rate that does not fit it needs uneven frames. */
int64_t input_plan_grid_ns(const struct findings *findings)
{
    double reference_fps = limit_reference_fps(findings->limit);
    double frame_s = 1 / fmin(findings->rates[0].fps, reference_fps);
    int best_frames = 1;
    int best_fits = 0;
    for (int frames = 1; frames * frame_s <= GRID_MAX_S; frames++) {
        int fits = has_whole_frames(frames * frame_s, reference_fps);
        for (int i = 0; i < findings->rate_count; i++)
            fits += has_whole_frames(frames * frame_s, findings->rates[i].fps);
        if (fits > best_fits) {
            best_frames = frames;
            best_fits = fits;
        }
    }
    return llround(best_frames * frame_s * 1e9);
}

int64_t input_plan_moment(const struct input_plan *plan, int64_t event_ns, int64_t last_moment_ns)
{
    int64_t lines =
        max64((event_ns + plan->grid_ns / 2) / plan->grid_ns, last_moment_ns / plan->grid_ns + 1);
    return lines * plan->grid_ns;
}

int64_t input_plan_frame_end(int64_t start_ns, int64_t period_ns, int64_t moment_ns)
{
    int64_t left_ns = moment_ns - start_ns;
    return left_ns > ROUNDING_NS && left_ns < 2 * period_ns - ROUNDING_NS ? moment_ns
                                                                          : start_ns + period_ns;
}
