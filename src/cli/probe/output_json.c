#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

#include "cli/probe/outputs.h"
#include "cli/probe/words.h"
#include "cli/utf8.h"

/* cJSON writes NAN as null. */
static void add_number(cJSON *object, const char *key, double value, double scale)
{
    cJSON_AddNumberToObject(object, key, round(value * scale) / scale);
}

static cJSON *string_or_null(const char *text)
{
    char *clean = text ? utf8_clean(text) : NULL;
    cJSON *item = clean ? cJSON_CreateString(clean) : cJSON_CreateNull();
    free(clean);
    return item;
}

static void add_string(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, string_or_null(text));
}

static void add_rates(cJSON *root, const struct findings *findings)
{
    cJSON *rates = cJSON_AddArrayToObject(root, "rates");
    for (int i = 0; i < findings->rate_count; i++) {
        cJSON *rate = cJSON_CreateObject();
        add_number(rate, "fps", findings->rates[i].fps, 1000);
        add_number(rate, "speed", findings->doubt ? NAN : findings->rates[i].speed, 1000);
        add_number(rate, "reached_fps", findings->rates[i].reached, 10);
        cJSON_AddItemToArray(rates, rate);
    }
}

void output_json(const struct result *result, FILE *out)
{
    static const char *const methods[] = {NULL, "match", "motion"};
    const struct findings *findings = &result->findings;
    struct words words = words_for(result);
    cJSON *root = cJSON_CreateObject();
    add_string(root, "verdict", verdict_name(findings->verdict));
    add_string(root, "reason", words.reason);
    add_number(root, "own_limit_fps", findings->limit.fps, 10);
    add_rates(root, findings);
    add_string(root, "suggest", words.suggest);

    add_string(root, "game", result->name);
    add_string(root, "limiter", words_limiter_key(findings->limit.kind));
    cJSON_AddItemToObject(root, "limiter_rechecks",
                          limit_waits(findings->limit) ? cJSON_CreateBool(findings->limit.rechecks)
                                                       : cJSON_CreateNull());
    add_number(root, "right_from_fps", findings->right_from_fps, 10);
    add_number(root, "right_to_fps", findings->right_to_fps, 10);
    add_number(root, "tick_fps", findings->tick_fps, 10);
    add_number(root, "locked_share", findings->locked_share, 100);
    add_number(root, "drift_from_s", findings->drift ? findings->drift->drift_s : NAN, 100);
    add_number(root, "scene_from_s", findings->scene_from_s, 100);
    add_number(root, "scene_to_s", findings->scene_to_s, 100);
    add_string(root, "method", methods[findings->method]);
    cJSON *notes = cJSON_AddArrayToObject(root, "notes");
    for (const char *const *note = words.notes; *note; note++)
        cJSON_AddItemToArray(notes, string_or_null(*note));

    char *text = cJSON_PrintUnformatted(root);
    fprintf(out, "%s\n", text ? text : "null");
    free(text);
    cJSON_Delete(root);
}
