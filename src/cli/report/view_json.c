#include <math.h>

#include "cli/logs/numbers.h"
#include "cli/report/notes.h"
#include "cli/report/views.h"
#include "cli/util/json.h"

static void add_figure(cJSON *object, const char *key, double value)
{
    json_number(object, key, value, 1e6);
}

static void add_frametimes(cJSON *run, const struct figures *figures)
{
    cJSON *ms = cJSON_AddObjectToObject(run, "frametime_ms");
    add_figure(ms, "min", figures->min_ms);
    add_figure(ms, "mean", figures->mean_ms);
    add_figure(ms, "p50", figures->p50_ms);
    add_figure(ms, "p90", figures->p90_ms);
    add_figure(ms, "p95", figures->p95_ms);
    add_figure(ms, "p99", figures->p99_ms);
    add_figure(ms, "p999", figures->p999_ms);
    add_figure(ms, "max", figures->max_ms);
}

static void add_stutters(cJSON *run, const struct figures *figures)
{
    json_number(run, "stutters", figures->stutters, 1);
    cJSON *list = cJSON_AddArrayToObject(run, "stutter_frames");
    for (size_t i = 0; i < figures->kept_stutter_count; i++) {
        cJSON *stutter = json_append(list);
        add_figure(stutter, "at_s", figures->kept_stutters[i].at_s);
        add_figure(stutter, "ms", figures->kept_stutters[i].ms);
    }
}

static void add_animation_error(cJSON *run, const struct figures *figures)
{
    cJSON *ms = cJSON_AddObjectToObject(run, "animation_error_ms");
    json_number(ms, "p50", figures->animation_p50_ms, 1e4);
    json_number(ms, "p90", figures->animation_p90_ms, 1e4);
    json_number(ms, "p99", figures->animation_p99_ms, 1e4);
    json_number(run, "animation_error_frames", figures->animation_frames, 1);
    json_string(run, "animation_error_unknown", notes_why_no_animation_error(figures));
}

static void add_tickwarp_figures(cJSON *run, const struct run_summary *summary)
{
    static const char *const bottlenecks[BOTTLENECK_COUNT] = {"game", "swap", "cap", "pause"};
    const struct figures *figures = &summary->figures;
    add_figure(run, "game_speed", figures->game_speed);
    add_figure(run, "paused_s", figures->paused_s);
    cJSON *pauses = cJSON_AddArrayToObject(run, "pauses");
    for (size_t i = 0; i < summary->pause_count; i++) {
        struct point point = summary->pauses[i];
        cJSON *pause = json_append(pauses);
        add_figure(pause, "from_s", fmax(point.at_s - point.ms / 1e3, 0));
        add_figure(pause, "to_s", point.at_s);
    }
    cJSON *error = cJSON_AddObjectToObject(run, "game_dt_stray_ms");
    json_number(error, "mean", figures->game_error_mean_ms, 1e4);
    json_number(error, "max", figures->game_error_max_ms, 1e4);
    cJSON *held = cJSON_AddObjectToObject(run, "held_by");
    for (int i = 0; i < BOTTLENECK_COUNT; i++)
        json_number(held, bottlenecks[i], figures->bottleneck_frames[i], 1);
    cJSON *list = cJSON_AddArrayToObject(run, "settings");
    for (size_t i = 0; i < summary->setting_count; i++) {
        cJSON *setting = json_append(list);
        add_figure(setting, "from_s", summary->settings[i].from_s);
        add_figure(setting, "cap", summary->settings[i].cap);
        add_figure(setting, "speed", summary->settings[i].speed);
    }
}

static void add_source(cJSON *run, const struct run_summary *summary)
{
    const char(*source)[SOURCE_TEXT_MAX] = summary->source;
    json_string(run, "format", layout_tool_name(summary->tool));
    json_string(run, "program", *source[SOURCE_PROGRAM] ? source[SOURCE_PROGRAM] : NULL);
    json_number(run, "pid",
                number_read(source[SOURCE_PID], &(struct decimal_mark){.known = DECIMAL_MARK_NONE}),
                1);
    json_string(run, "swap_chain", *source[SOURCE_SWAP_CHAIN] ? source[SOURCE_SWAP_CHAIN] : NULL);
    json_number(run, "window", summary->window ? summary->window : NAN, 1);
    cJSON_AddBoolToObject(run, "sampled", summary->is_sampled);
    json_number(run, "sample_interval_ms", summary->interval_ms, 100);
    json_number(run, "unreadable_rows", (double)summary->unreadable_rows, 1);
    json_number(run, "idle_rows", (double)summary->idle_rows, 1);
    cJSON *notes = cJSON_AddArrayToObject(run, "notes");
    for (guint i = 0; i < summary->notes->len; i++)
        cJSON_AddItemToArray(notes, json_text(summary->notes->pdata[i]));
}

void view_json(const struct summaries *summaries, FILE *out)
{
    cJSON *root = json_begin();
    cJSON *runs = cJSON_AddArrayToObject(root, "runs");
    for (size_t i = 0; i < summaries->count; i++) {
        const struct run_summary *summary = summaries->list[i];
        const struct figures *figures = &summary->figures;
        cJSON *run = json_append(runs);
        json_string(run, "file", summary->file);
        json_number(run, "frames", figures->frames, 1);
        add_figure(run, "seconds", figures->seconds);
        add_figure(run, "fps_avg", figures->fps_avg);
        add_figure(run, "fps_low_1", figures->fps_low_1);
        add_figure(run, "fps_low_01", figures->fps_low_01);
        add_frametimes(run, figures);
        add_figure(run, "jitter_ms", figures->jitter_ms);
        add_stutters(run, figures);
        add_animation_error(run, figures);
        add_tickwarp_figures(run, summary);
        add_source(run, summary);
    }
    json_print(root, out);
}
