#include "cli/logs/runs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/frames/percentile.h"
#include "base/units.h"
#include "cli/util/say.h"

#define VOTERS 100
#define SAMPLE_INTERVAL_MIN_MS 1
#define DAY_S 86400
#define STEP_MAX 1e30
/* Frame times with no unit are taken for ms only if most of them lie between these. */
#define LIKELY_MIN_MS 0.1
#define LIKELY_MAX_MS 1500

struct log_run *runs_begin(struct log *log, const struct layout *layout, long line)
{
    if (log->run_count == LOG_RUNS_MAX)
        return NULL;
    log->runs = allocate(log->runs, log->run_count + 1, sizeof(*log->runs));
    struct log_run *run = &log->runs[log->run_count++];
    *run = (struct log_run){.tool = layout->tool,
                            .is_from_rates = !layout_has(layout, COLUMN_FRAMETIME),
                            .first_line = line,
                            .unit_ms = layout_has(layout, COLUMN_FRAMETIME) ? layout->unit_ms : 1,
                            .pid = NAN,
                            .clock = NAN};
    bool has_clock = layout_has(layout, COLUMN_ELAPSED) || run->tool == TOOL_AFTERBURNER;
    /* An array that is not NULL is one that grows. */
    run->frames.step_ms = has_clock ? allocate(NULL, 1, 1) : NULL;
    if (run->tool == TOOL_AFTERBURNER && layout_has(layout, COLUMN_FPS))
        run->frames.fps = allocate(NULL, 1, 1);
    return run;
}

struct log_run *runs_find(struct log *log, const struct layout *layout, const struct cells *cells,
                          long line)
{
    struct span parts[IDENTITY_COUNT];
    uint32_t key = 0;
    for (int i = 0; i < IDENTITY_COUNT; i++) {
        parts[i] = cells_get(cells, layout->columns[COLUMN_PROGRAM + i]);
        parts[i].length =
            strnlen(parts[i].text, (size_t)min64((int64_t)parts[i].length, RUN_NAME_MAX - 1));
        for (size_t at = 0; at < parts[i].length; at++)
            key = key * 33 + (unsigned char)parts[i].text[at];
    }
    for (size_t index = 0; index < log->run_count; index++) {
        struct log_run *run = &log->runs[index];
        bool is_same = run->key == key && run->tool == TOOL_PRESENTMON;
        for (int i = 0; i < IDENTITY_COUNT && is_same; i++)
            is_same = memcmp(run->identity[i], parts[i].text, parts[i].length) == 0 &&
                      !run->identity[i][parts[i].length];
        if (is_same)
            return run;
    }
    struct log_run *run = runs_begin(log, layout, line);
    for (int i = 0; run && i < IDENTITY_COUNT; i++)
        memcpy(run->identity[i], parts[i].text, parts[i].length);
    if (run) {
        run->key = key;
        run->pid =
            cell_number(cells, layout->columns[COLUMN_PID], &(struct decimals){.mark = NO_MARK});
    }
    return run;
}

static void grow(struct log_run *run)
{
    struct frames *frames = &run->frames;
    run->room = run->room * 2 + 64;
    frames->ms = allocate(frames->ms, run->room, sizeof(double));
    if (frames->step_ms)
        frames->step_ms = allocate(frames->step_ms, run->room, sizeof(float));
    if (frames->fps)
        frames->fps = allocate(frames->fps, run->room, sizeof(float));
    if (run->tool != TOOL_TICKWARP)
        return;
    frames->game_ms = allocate(frames->game_ms, run->room, sizeof(float));
    frames->stray_ms = allocate(frames->stray_ms, run->room, sizeof(float));
    frames->holders = allocate(frames->holders, run->room, 1);
}

static void add_own_columns(struct log_run *run, const struct frame_parts *parts, size_t i)
{
    struct frames *frames = &run->frames;
    frames->game_ms[i] = (float)parts->game_dt;
    frames->stray_ms[i] = (float)fabs(parts->game_dt - parts->frametime * parts->speed);
    frames->holders[i] = (uint8_t)frames_holder(parts, run->last.cap);
    if (i > 0 && parts->cap == run->last.cap && parts->speed == run->last.speed)
        return;
    run->last = (struct change){.frame = i, .cap = parts->cap, .speed = parts->speed};
    run->has_more_changes = run->change_count == CHANGES_MAX;
    if (run->has_more_changes)
        return;
    run->changes = allocate(run->changes, run->change_count + 1, sizeof(*run->changes));
    run->changes[run->change_count++] = run->last;
}

/* In the unit of the log's clock, until run_finish. NAN where that is missing or goes back. */
static float step_to(struct log_run *run, double clock)
{
    double step = clock - run->clock;
    if (run->tool == TOOL_AFTERBURNER && step < -DAY_S / 2.0)
        step += DAY_S;
    run->clock = clock;
    bool is_sound = step >= 0 && step < STEP_MAX;
    run->clock_faults += !is_sound;
    return is_sound ? (float)step : NAN;
}

bool run_wants_fps(const struct log_run *run)
{
    return run->frames.fps || run->frames.count < VOTERS;
}

static void vote(struct log_run *run, double product)
{
    if (product > 0)
        run->votes[fabs(log10(product) - 3) < 0.7 ? 0 : fabs(log10(product) - 6) < 0.7 ? 1 : 2]++;
}

void run_add(struct log_run *run, const struct row *row)
{
    struct frames *frames = &run->frames;
    if (frames->count == run->room)
        grow(run);
    size_t i = frames->count++;
    frames->ms[i] = row->parts.frametime;
    if (frames->step_ms)
        frames->step_ms[i] = step_to(run, row->clock);
    if (frames->fps)
        frames->fps[i] =
            (float)(row->fps > 0 && row->fps < STEP_MAX ? row->fps : 1e3 / frames->ms[i]);
    else if (i < VOTERS)
        vote(run, row->fps * row->parts.frametime);
    if (frames->holders)
        add_own_columns(run, &row->parts, i);
}

/* Of frames from all over the run. */
static double usual_frametime(const struct frames *frames)
{
    double some[VOTERS];
    size_t count = frames->count < VOTERS ? frames->count : VOTERS;
    for (size_t i = 0; i < count; i++)
        some[i] = frames->ms[i * frames->count / count];
    double median;
    percentiles(some, count, &(double){0.5}, &median, 1);
    return median;
}

/* MangoHud's older versions wrote microseconds, which the rate beside them gives away. */
static double find_unit_ms(const struct log_run *run, double given_ms)
{
    if (run->unit_ms)
        return run->unit_ms;
    if (run->votes[1] > run->votes[0] + run->votes[2])
        return 1e-3;
    if (run->votes[0] > run->votes[2])
        return 1;
    double usual = usual_frametime(&run->frames);
    return given_ms ? given_ms : usual >= LIKELY_MIN_MS && usual <= LIKELY_MAX_MS;
}

/* `elapsed` is in ns; but in microseconds in those versions, and in other units in other tables.
 * Rows are at least a good part of a frame apart, or of the shortest time between samples. */
static double find_clock_unit_ms(const struct log_run *run)
{
    double span = 0;
    double steps = 0;
    for (size_t i = 1; i < run->frames.count; i++) {
        span += isnan(run->frames.step_ms[i]) ? 0 : run->frames.step_ms[i];
        steps += !isnan(run->frames.step_ms[i]);
    }
    if (span == 0 || run->clock_faults > run->frames.count / 2 + 1)
        return 0;
    double least_ms = fmin(0.2 * usual_frametime(&run->frames), 0.9 * SAMPLE_INTERVAL_MIN_MS);
    double unit_ms = run->tool == TOOL_AFTERBURNER ? 1e3 : 1e-6;
    while (run->tool != TOOL_TICKWARP && unit_ms < 500 && span / steps * unit_ms < least_ms)
        unit_ms *= 1e3;
    return unit_ms;
}

/* Afterburner's clock has whole seconds, and after a spreadsheet perhaps only minutes. Samples are
 * spread over the step that follows them. */
static void spread_steps(struct frames *frames)
{
    float share_ms = 1e3F;
    for (size_t from = 1, to = 1; from < frames->count; from = ++to) {
        while (to < frames->count - 1 && !(frames->step_ms[to] > 0))
            to++;
        if (frames->step_ms[to] > 0)
            share_ms = frames->step_ms[to] / (float)(to - from + 1);
        for (size_t i = from; i <= to; i++)
            frames->step_ms[i] = share_ms;
    }
}

static void settle_clock(struct log_run *run)
{
    struct frames *frames = &run->frames;
    double unit_ms = find_clock_unit_ms(run);
    bool polls = run->tool == TOOL_AFTERBURNER;
    for (size_t i = 0; i < frames->count; i++) {
        double step_ms = frames->step_ms[i] * unit_ms;
        frames->step_ms[i] = (float)(!isnan(step_ms) ? step_ms : polls ? 0 : frames->ms[i]);
    }
    if (polls)
        spread_steps(frames);
    run->is_untimed = unit_ms == 0 && (polls || frames->count > 1);
    if (polls || unit_ms > 0)
        run->coverage = polls ? COVERAGE_SAMPLED : frames_coverage(frames);
    if (run->coverage == COVERAGE_SAMPLED)
        frames->step_ms[0] = frames->count > 1 ? frames->step_ms[1] : 1e3F;
    if (run->coverage == COVERAGE_WHOLE) {
        free(frames->step_ms);
        frames->step_ms = NULL;
    }
}

const char *run_finish(struct log_run *run, double unit_ms, bool guessed_mark)
{
    struct frames *frames = &run->frames;
    unit_ms = find_unit_ms(run, unit_ms);
    if (unit_ms == 0)
        return "most of these frame times are too long or short for milliseconds; say what they "
               "are with --unit ms, us or s";
    for (size_t i = 0; unit_ms != 1 && i < frames->count; i++)
        frames->ms[i] *= unit_ms;
    if (guessed_mark && unit_ms < 1 && usual_frametime(frames) < LIKELY_MIN_MS)
        return "numbers like 16,667 or 16.667 may have decimals or thousands here. Save the file "
               "with no thousands separator";
    run->disagrees = run->votes[2] > run->votes[0] + run->votes[1];
    if (frames->step_ms)
        settle_clock(run);
    double at_ms = 0;
    for (size_t i = 0, change = 0; change < run->change_count; i++) {
        if (run->changes[change].frame == i)
            run->changes[change++].at_s = at_ms / 1e3;
        at_ms += frames_step_ms(frames, i);
    }
    return NULL;
}

void log_free(struct log *log)
{
    for (size_t i = 0; i < log->run_count; i++) {
        struct frames *frames = &log->runs[i].frames;
        free(frames->ms);
        free(frames->step_ms);
        free(frames->fps);
        free(frames->game_ms);
        free(frames->stray_ms);
        free(frames->holders);
        free(log->runs[i].changes);
    }
    free(log->runs);
    free(log->unreadable_why);
    *log = (struct log){0};
}
