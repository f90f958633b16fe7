#include "cli/report/views.h"
#include "cli/util/json.h"

#define FINE 1e6

static void add_frametimes(cJSON *run, const struct figures *figures)
{
    cJSON *ms = cJSON_AddObjectToObject(run, "frametime_ms");
    json_number(ms, "min", figures->min_ms, FINE);
    json_number(ms, "mean", figures->mean_ms, FINE);
    json_number(ms, "p50", figures->p50_ms, FINE);
    json_number(ms, "p90", figures->p90_ms, FINE);
    json_number(ms, "p95", figures->p95_ms, FINE);
    json_number(ms, "p99", figures->p99_ms, FINE);
    json_number(ms, "p999", figures->p999_ms, FINE);
    json_number(ms, "max", figures->max_ms, FINE);
}

static void add_stutters(cJSON *run, const struct figures *figures)
{
    json_number(run, "stutters", figures->stutters, 1);
    cJSON *list = cJSON_AddArrayToObject(run, "stutter_frames");
    for (size_t i = 0; i < figures->worst_count; i++) {
        cJSON *stutter = json_append(list);
        json_number(stutter, "at_s", figures->worst[i].at_s, FINE);
        json_number(stutter, "ms", figures->worst[i].ms, FINE);
    }
}

static void add_own_columns(cJSON *run, const struct digest *digest)
{
    static const char *const holders[HOLDER_COUNT] = {"game", "swap", "cap", "pause"};
    const struct figures *figures = &digest->figures;
    json_number(run, "game_speed", figures->game_speed, FINE);
    cJSON *stray = cJSON_AddObjectToObject(run, "game_dt_stray_ms");
    json_number(stray, "mean", figures->stray_mean_ms, 1e4);
    json_number(stray, "max", figures->stray_max_ms, 1e4);
    cJSON *held = cJSON_AddObjectToObject(run, "held_by");
    for (int i = 0; i < HOLDER_COUNT; i++)
        json_number(held, holders[i], figures->held[i] / 100 * figures->frames, 1);
    cJSON *list = cJSON_AddArrayToObject(run, "settings");
    for (size_t i = 0; i < digest->change_count; i++) {
        cJSON *change = json_append(list);
        json_number(change, "from_s", digest->changes[i].at_s, FINE);
        json_number(change, "cap", digest->changes[i].cap, FINE);
        json_number(change, "speed", digest->changes[i].speed, FINE);
    }
}

static void add_source(cJSON *run, const struct digest *digest)
{
    const char(*identity)[RUN_NAME_MAX] = digest->identity;
    json_string(run, "format", layout_tool_name(digest->tool));
    json_string(run, "program", *identity[IDENTITY_PROGRAM] ? identity[IDENTITY_PROGRAM] : NULL);
    json_number(run, "pid", digest->pid, 1);
    json_string(run, "swap_chain",
                *identity[IDENTITY_SWAP_CHAIN] ? identity[IDENTITY_SWAP_CHAIN] : NULL);
    cJSON_AddBoolToObject(run, "sampled", digest->is_sampled);
    json_number(run, "sample_interval_ms", digest->interval_ms, 100);
    json_number(run, "unreadable_rows", (double)digest->unreadable, 1);
    json_number(run, "idle_rows", (double)digest->idle, 1);
    cJSON *notes = cJSON_AddArrayToObject(run, "notes");
    for (int i = 0; i < digest->note_count; i++)
        cJSON_AddItemToArray(notes, json_text(digest->notes[i]));
}

void view_json(const struct digests *digests, FILE *out)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *runs = cJSON_AddArrayToObject(root, "runs");
    for (size_t i = 0; i < digests->count; i++) {
        const struct digest *digest = digests->list[i];
        const struct figures *figures = &digest->figures;
        cJSON *run = json_append(runs);
        json_string(run, "file", digest->file);
        json_number(run, "frames", figures->frames, 1);
        json_number(run, "seconds", figures->seconds, FINE);
        json_number(run, "fps_avg", figures->fps_avg, FINE);
        json_number(run, "fps_low_1", figures->fps_low_1, FINE);
        json_number(run, "fps_low_01", figures->fps_low_01, FINE);
        add_frametimes(run, figures);
        json_number(run, "jitter_ms", figures->jitter_ms, FINE);
        add_stutters(run, figures);
        add_own_columns(run, digest);
        add_source(run, digest);
    }
    json_print(root, out);
}
