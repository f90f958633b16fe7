#include "cli/logs/runs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/frames/animation.h"
#include "cli/util/memory.h"

/* The rates of this many rows are compared with their frame times, to within this factor. */
#define RATES_COMPARED 100
#define RATE_TOLERANCE 5
#define DAY_S 86400
/* Numbers past this would overflow a float once they are converted to ms. */
#define FLOAT_LIMIT 1e30

bool skipped_rows_add(struct skipped_rows *skipped, long line)
{
    if (skipped->count == 0)
        skipped->first_line = line;
    return skipped->count++ == 0;
}

void run_begin(struct log_run *run, const struct layout *layout, const struct row *first)
{
    bool has_frametimes = layout->main_column != COLUMN_FPS;
    bool has_time_of_day = layout_has_time_of_day(layout);
    *run = (struct log_run){
        .tool = layout->tool,
        .window = first->window,
        .first_line = first->line,
        .frames.has_steps = has_time_of_day || layout_has(layout, COLUMN_ELAPSED),
        .frames.has_mean_fps = has_time_of_day && layout_has(layout, COLUMN_FPS),
        .frames.has_parts = layout->tool == TOOL_TICKWARP,
        .first_outside_swap_ms = first->window ? first->parts.work + first->parts.wait : NAN,
        .has_only_rates = !has_frametimes,
        .unit_ms = has_frametimes ? layout->unit_ms : 1,
        .has_time_of_day = has_time_of_day,
        .last_clock = NAN,
    };
    for (int part = 0; part < SOURCE_PARTS; part++)
        snprintf(run->source[part], SOURCE_TEXT_MAX, "%s", first->source[part]);
}

bool run_has_source_of(const struct log_run *run, const struct row *row)
{
    if (run->window || row->window)
        return run->window == row->window;
    for (int part = 0; part < SOURCE_PARTS; part++) {
        if (strncmp(run->source[part], row->source[part], SOURCE_TEXT_MAX - 1) != 0)
            return false;
    }
    return true;
}

/* Returns the time since the row before, or NAN if the clock is missing or has gone back. */
static float advance_clock(struct log_run *run, double clock)
{
    double step = clock - run->last_clock;
    if (run->has_time_of_day && step < -DAY_S / 2.0)
        step += DAY_S; /* midnight has passed */
    run->last_clock = clock;
    return step >= 0 && step < FLOAT_LIMIT ? (float)step : NAN;
}

static bool is_near(double value, double expected)
{
    return value > expected / RATE_TOLERANCE && value < expected * RATE_TOLERANCE;
}

static void compare_rate(struct log_run *run, const struct row *row)
{
    double units_per_second = row->fps * row->parts.frametime;
    if (is_near(units_per_second, 1e3))
        run->rates_fitting_ms++;
    else if (is_near(units_per_second, 1e6))
        run->rates_fitting_us++;
    else if (units_per_second > 0)
        run->rates_fitting_neither++;
}

static void record_setting(struct log_run *run, const struct frame_parts *parts)
{
    struct run_setting *last = &run->last_setting;
    if (run->setting_count > 0 && parts->cap == last->cap && parts->speed == last->speed)
        return;
    *last = (struct run_setting){run->frames.count, 0, parts->cap, parts->speed};
    run->has_more_settings = run->setting_count == SETTINGS_MAX;
    if (run->has_more_settings)
        return;
    run->settings = allocate(run->settings, run->setting_count + 1, sizeof(*run->settings));
    run->settings[run->setting_count++] = *last;
}

/* A window's first row lacks the time before the swap, unless the log began in the middle of the
 * game. The next whole frame shows how much time that usually is. */
static void judge_first_frame(struct log_run *run, const struct frame_parts *next)
{
    run->has_partial_first_frame |= run->first_outside_swap_ms < (next->work + next->wait) / 2;
    run->first_outside_swap_ms = NAN;
}

static float mean_fps_of(const struct row *row)
{
    /* A rate of 0 beside a frame time means that one long frame filled the whole interval. */
    if (row->fps == 0)
        return (float)(1e3 / row->parts.frametime);
    return row->fps > 0 && row->fps < FLOAT_LIMIT ? (float)row->fps : NAN;
}

bool run_needs_fps(const struct log_run *run)
{
    return run->frames.has_mean_fps || run->frames.count < RATES_COMPARED;
}

void run_add(struct log_run *run, const struct row *row)
{
    struct frames *frames = &run->frames;
    const struct frame_parts *parts = &row->parts;
    struct frame frame = {.ms = parts->frametime,
                          .step_ms = advance_clock(run, row->clock),
                          .line = (unsigned)row->line};
    if (frames->has_mean_fps)
        frame.mean_fps = mean_fps_of(row);
    else
        frame.elapsed = fabs(row->clock) < FLOAT_LIMIT ? (float)row->clock : NAN;
    if (frames->count < RATES_COMPARED)
        compare_rate(run, row);
    if (frames->has_parts) {
        frame.game_ms = (float)parts->game_dt;
        frame.game_error_ms = (float)(parts->game_dt - parts->frametime * parts->speed);
        frame.bottleneck = frame_bottleneck(parts, run->last_setting.cap);
        if (!frame_is_paused(&frame))
            frame.animation = animation_of_row(parts, run->last_setting.speed);
        record_setting(run, parts);
        if (frames->count > 0 && !frame_is_paused(&frame))
            judge_first_frame(run, parts);
    } else if (frames->count > 0 && fabs(row->animation_error_ms) < FLOAT_LIMIT) {
        frame.game_error_ms = (float)row->animation_error_ms;
        frame.animation = ANIMATION_KNOWN;
    }
    if (frames->count == run->capacity) {
        run->capacity = 2 * run->capacity + 64;
        frames->list = allocate(frames->list, run->capacity, sizeof(frame));
    }
    frames->list[frames->count++] = frame;
}
