#include "cli/logs/timing.h"

#include <math.h>

#include "analysis/frames/animation.h"
#include "analysis/frames/percentile.h"

#define MEDIAN_SAMPLES 100
/* Frame times with no unit are taken for ms only if their median lies between these. */
#define LIKELY_MIN_MS 0.1
#define LIKELY_MAX_MS 1500
#define SAMPLE_INTERVAL_MIN_MS 1
#define SPARSE_FACTOR 1.25
#define AFTERBURNER_USUAL_INTERVAL_MS 1e3F
/* A frame is doubted only if it is this many times as long as a typical one. It is left out if it
 * then exceeds the time that the clock allows it by this margin, or by the whole log's length. */
#define DOUBTFUL_FACTOR 10
#define CONTRADICTION_MS 1000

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
    if (run->has_time_of_day)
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

/* The longest that frame `i` can have been, by the log's clock. No frame is older than the log. If
 * the log has every frame, each also lies between the rows on either side of it; but a clock that
 * stands still around it may have been rounded, and proves nothing. */
static double time_allowed_ms(const struct log_run *run, size_t i, double clock_unit_ms)
{
    const struct frames *frames = &run->frames;
    double since_start_ms = frames->list[i].elapsed * clock_unit_ms;
    double before_ms = frames->list[i].step_ms;
    double after_ms = i + 1 < frames->count ? frames->list[i + 1].step_ms : before_ms;
    bool has_every_frame = run->coverage == COVERAGE_WHOLE || run->coverage == COVERAGE_GAPS;
    return has_every_frame && i > 0 && before_ms > 0 && after_ms > 0
               ? fmin(since_start_ms, before_ms + after_ms)
               : since_start_ms;
}

/* MangoHud sometimes measures its first frame from the moment when the machine started. */
static void drop_contradicted_frames(struct log_run *run, double clock_unit_ms)
{
    struct frames *frames = &run->frames;
    double doubtful_ms = DOUBTFUL_FACTOR * typical_frametime(frames);
    struct frames after_first = {
        .list = frames->list + 1, .count = frames->count - 1, .has_steps = true};
    double margin_ms = fmin(CONTRADICTION_MS, frames_span_ms(&after_first));
    size_t kept = 0;
    for (size_t i = 0; i < frames->count; i++) {
        struct frame frame = frames->list[i];
        if (frame.ms > doubtful_ms && frame.ms > time_allowed_ms(run, i, clock_unit_ms) + margin_ms)
            skipped_rows_add(&run->contradicted, frame.line);
        else
            frames->list[kept++] = frame;
    }
    frames->count = kept;
}

static void settle_elapsed_time(struct log_run *run, double clock_unit_ms)
{
    struct frames *frames = &run->frames;
    run->has_useless_clock = clock_unit_ms == 0 && frames->count > 1;
    if (clock_unit_ms == 0)
        return;
    if (run->tool != TOOL_TICKWARP) {
        run->coverage = frames_coverage(frames);
        drop_contradicted_frames(run, clock_unit_ms);
    }
    run->coverage = frames_coverage(frames);
}

/* Whether the rows are too far apart to be consecutive frames, both in all and in most places. */
static bool has_sparse_rows(const struct frames *frames)
{
    double excess_ms = 0;
    for (size_t i = 1; i < frames->count; i++)
        excess_ms += frames->list[i].step_ms - SPARSE_FACTOR * frames->list[i].ms;
    return excess_ms > 0 && frames_coverage(frames) == COVERAGE_SAMPLED;
}

static void settle_clock(struct log_run *run)
{
    struct frames *frames = &run->frames;
    struct frame *list = frames->list;
    double unit_ms = find_clock_unit_ms(run);
    bool is_afterburner = run->tool == TOOL_AFTERBURNER;
    for (size_t i = 0; i < frames->count; i++) {
        double unknown_step_ms = is_afterburner ? 0 : list[i].ms;
        list[i].step_ms =
            (float)(isnan(list[i].step_ms) ? unknown_step_ms : list[i].step_ms * unit_ms);
    }
    /* A single row cannot show how far apart rows are, and its rate says more than one frame. */
    bool is_lone_sample = frames->count == 1 && frames->has_mean_fps && !isnan(run->last_clock);
    if (!run->has_time_of_day) {
        settle_elapsed_time(run, unit_ms);
    } else if (is_afterburner || is_lone_sample || has_sparse_rows(frames)) {
        spread_steps(frames);
        run->coverage = COVERAGE_SAMPLED;
        run->has_useless_clock = unit_ms == 0;
    }
    if (run->coverage == COVERAGE_SAMPLED)
        list[0].step_ms = frames->count > 1 ? list[1].step_ms : AFTERBURNER_USUAL_INTERVAL_MS;
    frames->has_steps = run->coverage != COVERAGE_WHOLE;
    frames->has_mean_fps &= run->coverage == COVERAGE_SAMPLED;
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
    if (frames->has_steps)
        settle_clock(run);
    /* A mean rate is not expected to be the inverse of the longest frame. */
    run->has_conflicting_fps =
        !frames->has_mean_fps &&
        run->rates_fitting_neither > run->rates_fitting_ms + run->rates_fitting_us;
    time_settings(run);
    animation_settle(frames);
    return NULL;
}
