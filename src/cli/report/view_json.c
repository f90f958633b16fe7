#include <math.h>

#include "cli/logs/numbers.h"
#include "cli/report/views.h"
#include "cli/util/json.h"

#define MILLIONTHS 1e6

static void add_frametimes(cJSON *run, const struct figures *figures)
{
    cJSON *ms = cJSON_AddObjectToObject(run, "frametime_ms");
    json_number(ms, "min", figures->min_ms, MILLIONTHS);
    json_number(ms, "mean", figures->mean_ms, MILLIONTHS);
    json_number(ms, "p50", figures->p50_ms, MILLIONTHS);
    json_number(ms, "p90", figures->p90_ms, MILLIONTHS);
    json_number(ms, "p95", figures->p95_ms, MILLIONTHS);
    json_number(ms, "p99", figures->p99_ms, MILLIONTHS);
    json_number(ms, "p999", figures->p999_ms, MILLIONTHS);
    json_number(ms, "max", figures->max_ms, MILLIONTHS);
}

static void add_stutters(cJSON *run, const struct figures *figures)
{
    json_number(run, "stutters", figures->stutters, 1);
    cJSON *list = cJSON_AddArrayToObject(run, "stutter_frames");
    for (size_t i = 0; i < figures->kept_stutter_count; i++) {
        cJSON *stutter = json_append(list);
        json_number(stutter, "at_s", figures->kept_stutters[i].at_s, MILLIONTHS);
        json_number(stutter, "ms", figures->kept_stutters[i].ms, MILLIONTHS);
    }
}

static void add_pauses(cJSON *run, const struct run_summary *summary)
{
    json_number(run, "paused_s", summary->figures.paused_s, MILLIONTHS);
    cJSON *list = cJSON_AddArrayToObject(run, "pauses");
    for (size_t i = 0; i < summary->pause_count; i++) {
        struct point point = summary->pauses[i];
        cJSON *pause = json_append(list);
        json_number(pause, "from_s", fmax(point.at_s - point.ms / 1e3, 0), MILLIONTHS);
        json_number(pause, "to_s", point.at_s, MILLIONTHS);
    }
}

static void add_tickwarp_figures(cJSON *run, const struct run_summary *summary)
{
    static const char *const bottlenecks[BOTTLENECK_COUNT] = {"game", "swap", "cap", "pause"};
    const struct figures *figures = &summary->figures;
    json_number(run, "game_speed", figures->game_speed, MILLIONTHS);
    add_pauses(run, summary);
    cJSON *error = cJSON_AddObjectToObject(run, "game_dt_stray_ms");
    json_number(error, "mean", figures->game_error_mean_ms, 1e4);
    json_number(error, "max", figures->game_error_max_ms, 1e4);
    cJSON *held = cJSON_AddObjectToObject(run, "held_by");
    for (int i = 0; i < BOTTLENECK_COUNT; i++)
        json_number(held, bottlenecks[i], figures->bottleneck_frames[i], 1);
    cJSON *list = cJSON_AddArrayToObject(run, "settings");
    for (size_t i = 0; i < summary->setting_count; i++) {
        cJSON *setting = json_append(list);
        json_number(setting, "from_s", summary->settings[i].from_s, MILLIONTHS);
        json_number(setting, "cap", summary->settings[i].cap, MILLIONTHS);
        json_number(setting, "speed", summary->settings[i].speed, MILLIONTHS);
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
    for (int i = 0; i < summary->note_count; i++)
        cJSON_AddItemToArray(notes, json_text(summary->notes[i]));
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
        json_number(run, "seconds", figures->seconds, MILLIONTHS);
        json_number(run, "fps_avg", figures->fps_avg, MILLIONTHS);
        json_number(run, "fps_low_1", figures->fps_low_1, MILLIONTHS);
        json_number(run, "fps_low_01", figures->fps_low_01, MILLIONTHS);
        add_frametimes(run, figures);
        json_number(run, "jitter_ms", figures->jitter_ms, MILLIONTHS);
        add_stutters(run, figures);
        add_tickwarp_figures(run, summary);
        add_source(run, summary);
    }
    json_print(root, out);
}
