#include <math.h>

#include "cli/probe/physics_words.h"
#include "cli/probe/words.h"
#include "cli/util/json.h"

static void add_rate_physics(cJSON *rate, const struct physics_rate *physics)
{
    bool differs = physics->outcome == PHYSICS_DIFFERS;
    json_string(rate, "physics", physics_name(physics->outcome));
    json_number(rate, "physics_from_s", differs ? physics->from_s : NAN, 100);
    json_number(rate, "physics_seconds", differs ? physics->seconds : NAN, 100);
    json_number(rate, "physics_share", differs ? physics->share : NAN, 10000);
    json_number(rate, "physics_pixels", differs ? physics->pixels : NAN, 1);
}

static void add_rates(cJSON *root, const struct findings *findings)
{
    cJSON *rates = cJSON_AddArrayToObject(root, "rates");
    for (int i = 0; i < findings->rate_count; i++) {
        cJSON *rate = json_append(rates);
        json_number(rate, "fps", findings->rates[i].fps, 1000);
        json_number(rate, "speed", findings->doubt ? NAN : findings->rates[i].speed, 1000);
        json_number(rate, "reached_fps", findings->rates[i].reached, 10);
        json_string(rate, "uncap",
                    words_uncap(findings_uncap_at(findings, findings->rates[i].fps)));
        add_rate_physics(rate, &findings->physics.rates[i]);
    }
}

void output_json(const struct result *result, FILE *out)
{
    static const char *const methods[] = {NULL, "match", "motion"};
    const struct findings *findings = &result->findings;
    struct words words = words_for(result);
    cJSON *root = json_begin();
    json_string(root, "verdict", verdict_name(findings->verdict));
    json_string(root, "reason", words.reason);
    json_number(root, "own_limit_fps", findings->limit.fps, 10);
    add_rates(root, findings);
    json_string(root, "suggest", words.suggest);

    json_string(root, "physics", physics_name(physics_outcome(&findings->physics)));
    json_number(root, "physics_from_s", physics_from_s(&findings->physics), 100);
    json_string(root, "physics_reason",
                findings->physics.was_tried ? physics_words(findings) : NULL);

    json_string(root, "game", result->name);
    json_string(root, "limiter", words_limiter_key(findings->limit.kind));
    cJSON_AddItemToObject(root, "limiter_rechecks",
                          limit_waits(findings->limit) ? cJSON_CreateBool(findings->limit.rechecks)
                                                       : cJSON_CreateNull());
    cJSON_AddItemToObject(root, "threaded",
                          findings->limit.kind == LIMIT_UNKNOWN
                              ? cJSON_CreateNull()
                              : cJSON_CreateBool(findings->is_threaded));
    json_number(root, "right_from_fps", findings->right_from_fps, 10);
    json_number(root, "right_to_fps", findings->right_to_fps, 10);
    json_number(root, "tick_fps", findings->tick_fps, 10);
    json_number(root, "locked_share", findings->locked_share, 100);
    json_number(root, "drift_from_s", findings->drift ? findings->drift->drift_s : NAN, 100);
    json_number(root, "scene_from_s", findings->scene_from_s, 100);
    json_number(root, "scene_to_s", findings->scene_to_s, 100);
    json_string(root, "method", methods[findings->method]);
    cJSON *notes = cJSON_AddArrayToObject(root, "notes");
    for (const char *const *note = words.notes; *note; note++)
        cJSON_AddItemToArray(notes, json_text(*note));
    json_print(root, out);
}
