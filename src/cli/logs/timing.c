#include "cli/logs/timing.h"

#include <math.h>

#include "analysis/frames/percentile.h"

#define MEDIAN_SAMPLES 100
/* Frame times with no unit are taken for ms only if their median lies between these. */
#define LIKELY_MIN_MS 0.1
#define LIKELY_MAX_MS 1500
#define SAMPLE_INTERVAL_MIN_MS 1
#define AFTERBURNER_USUAL_INTERVAL_MS 1e3F

/* The median of some frames from all over the run. */
static double typical_frametime(const struct frames *frames)
{
    double some[MEDIAN_SAMPLES];
    size_t count = frames->count < MEDIAN_SAMPLES ? frames->count : MEDIAN_SAMPLES;
    for (size_t i = 0; i < count; i++)
        some[i] = frames->list[i * frames->count / count].ms;
    percentile_sort(some, count);
    return percentile_of(some, count, 0.5);
}

/* Older versions of MangoHud wrote microseconds, which shows in the fps beside them. Returns 0 if
 * the unit cannot be told. */
static double find_frametime_unit_ms(const struct log_run *run, double given_ms)
{
    if (run->unit_ms)
        return run->unit_ms;
    if (run->rates_fitting_us > run->rates_fitting_ms + run->rates_fitting_neither)
        return 1e-3;
    if (run->rates_fitting_ms > run->rates_fitting_neither)
        return 1;
    if (given_ms)
        return given_ms;
    double typical = typical_frametime(&run->frames);
    return typical >= LIKELY_MIN_MS && typical <= LIKELY_MAX_MS ? 1 : 0;
}

/* `elapsed` is in ns today, in microseconds in older MangoHud logs, and in anything in other
 * tables. The unit is the smallest that leaves the rows a believable time apart: a fair part of a
 * frame, or the shortest sampling interval. Returns 0 if the clock is of no use. */
static double find_clock_unit_ms(const struct log_run *run)
{
    const struct frames *frames = &run->frames;
    double span = 0;
    size_t steps = 0;
    for (size_t i = 1; i < frames->count; i++) {
        if (!isnan(frames->list[i].step_ms)) {
            span += frames->list[i].step_ms;
            steps++;
        }
    }
    if (span == 0 || frames->count - steps > frames->count / 2 + 1)
        return 0;
    if (run->tool == TOOL_AFTERBURNER)
        return 1e3;
    double least_ms = fmin(0.2 * typical_frametime(frames), 0.9 * SAMPLE_INTERVAL_MIN_MS);
    double unit_ms = 1e-6;
    while (run->tool != TOOL_TICKWARP && unit_ms < 500 && span / (double)steps * unit_ms < least_ms)
        unit_ms *= 1e3;
    return unit_ms;
}

/* A time of day has whole seconds, or only minutes after a spreadsheet, so several samples can
 * bear the same one. They share the step to the next time evenly. */
static void spread_steps(struct frames *frames)
{
    struct frame *list = frames->list;
    float share_ms = AFTERBURNER_USUAL_INTERVAL_MS;
    for (size_t from = 1, to = 1; from < frames->count; from = ++to) {
        while (to < frames->count - 1 && !(list[to].step_ms > 0))
            to++;
        if (list[to].step_ms > 0)
            share_ms = list[to].step_ms / (float)(to - from + 1);
        for (size_t i = from; i <= to; i++)
            list[i].step_ms = share_ms;
    }
}

static void settle_clock(struct log_run *run)
{
    struct frames *frames = &run->frames;
    struct frame *list = frames->list;
    double unit_ms = find_clock_unit_ms(run);
    for (size_t i = 0; i < frames->count; i++)
        list[i].step_ms = (float)(list[i].step_ms * unit_ms);
    if (run->tool == TOOL_AFTERBURNER) {
        spread_steps(frames);
        run->coverage = COVERAGE_SAMPLED;
        run->has_useless_clock = unit_ms == 0;
    } else {
        for (size_t i = 0; i < frames->count; i++)
            list[i].step_ms = isnan(list[i].step_ms) ? (float)list[i].ms : list[i].step_ms;
        run->coverage = unit_ms > 0 ? frames_coverage(frames) : COVERAGE_WHOLE;
        run->has_useless_clock = unit_ms == 0 && frames->count > 1;
    }
    if (run->coverage == COVERAGE_SAMPLED)
        list[0].step_ms = frames->count > 1 ? list[1].step_ms : AFTERBURNER_USUAL_INTERVAL_MS;
    frames->has_steps = run->coverage != COVERAGE_WHOLE;
}

static void time_settings(struct log_run *run)
{
    double at_ms = 0;
    for (size_t frame = 0, next = 0; next < run->setting_count; frame++) {
        if (run->settings[next].first_frame == frame)
            run->settings[next++].from_s = run->frames.start_s + at_ms / 1e3;
        at_ms += frames_step_ms(&run->frames, frame);
    }
}

const char *timing_settle(struct log_run *run, double given_unit_ms, bool is_mark_assumed)
{
    struct frames *frames = &run->frames;
    double unit_ms = find_frametime_unit_ms(run, given_unit_ms);
    if (unit_ms == 0)
        return "most of these frame times are too long or short for milliseconds; say what they "
               "are with --unit ms, us or s";
    for (size_t i = 0; i < frames->count; i++)
        frames->list[i].ms *= unit_ms;
    if (is_mark_assumed && unit_ms < 1 && typical_frametime(frames) < LIKELY_MIN_MS)
        return "numbers like 16,667 or 16.667 may have decimals or thousands here. Save the file "
               "with no thousands separator";
    run->has_conflicting_fps =
        run->rates_fitting_neither > run->rates_fitting_ms + run->rates_fitting_us;
    if (frames->has_steps)
        settle_clock(run);
    time_settings(run);
    return NULL;
}
