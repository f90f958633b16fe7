#include "cli/steer/orders.h"

#include <stdlib.h>
#include <string.h>

#include "cli/util/args.h"
#include "cli/util/say.h"
#include "cli/values.h"
#include "ipc/pause.h"

static const struct verb_name {
    const char *name;
    enum verb verb;
    const char *option;   /* whose kind of value may follow an '=' */
    const char *fallback; /* and stands for a missing one */
} verbs[] = {
    {"pause", VERB_PAUSE, NULL, NULL},
    {"resume", VERB_RESUME, NULL, NULL},
    {"toggle", VERB_TOGGLE, NULL, NULL},
    {"step", VERB_STEP, NULL, NULL},
    {"reset", VERB_RESET, NULL, NULL},
    {"faster", VERB_FASTER, NULL, NULL},
    {"slower", VERB_SLOWER, NULL, NULL},
    {"higher", VERB_HIGHER, NULL, NULL},
    {"lower", VERB_LOWER, NULL, NULL},
    {"cycle", VERB_CYCLE, "fps-list", FPS_LIST_DEFAULT},
    {"toggle-log", VERB_TOGGLE_LOG, "log", "."},
};

static char *settle(struct order *order, const char *spelling, const char *value)
{
    char *settled = (char *)value;
    char *why = values_settle(order->spec, spelling, &settled);
    order->value = why ? NULL : settled;
    return why;
}

static char *parse_steps(struct order *order, const char *count)
{
    order->amount = 1;
    if (!count || (args_read_number(&order->amount, count, 1, PAUSE_STEPS_MAX) &&
                   order->amount == (int)order->amount))
        return NULL;
    return format("bad value '%.80s' for step: it takes a whole number of frames, from 1 to %d",
                  count, PAUSE_STEPS_MAX);
}

static char *parse_verb(struct order *order, const struct verb_name *verb, const char *value,
                        char *const **words)
{
    const char *then = **words;
    order->verb = verb->verb;
    if (verb->verb == VERB_STEP)
        return parse_steps(
            order, !value && then && *then && strchr("0123456789+-.", *then) ? *(*words)++ : value);
    if (verb->verb == VERB_RESET && value) {
        order->verb = VERB_UNSET;
        order->spec = values_find_option(value, strlen(value));
        return order->spec ? NULL : format("cannot reset '%.80s': it is no option", value);
    }
    if (!verb->option)
        return value ? format("%s takes no value", verb->name) : NULL;
    order->spec = option_named(verb->option);
    return settle(order, verb->name, value ? value : verb->fallback);
}

static bool is_adjustable(const struct option_spec *spec)
{
    return spec->parse == option_named("fps")->parse || spec == option_named("speed");
}

static char *parse_setting(struct order *order, const char *value)
{
    const struct option_spec *spec = order->spec;
    if (!value && !spec->bare)
        return format("%s needs a value, as in %s=%s: %s", spec->name, spec->name,
                      spec->placeholder, spec->accepts);
    value = value ? value : spec->bare;
    bool is_none = spec == option_named("log") && (text_is(value, "off") || !*value);
    bool adjusts = is_adjustable(spec) && *value && strchr("+-xX*/", *value) &&
                   args_read_number(&order->amount, value + 1, 1e-6, FPS_MAX);
    if (!is_none && !adjusts)
        return settle(order, spec->name, value);
    order->verb = adjusts ? VERB_ADJUST : VERB_SET;
    order->value = format("%s", adjusts ? value : "");
    return NULL;
}

static char *complain_unknown(const char *word, size_t length)
{
    const char *nearest = option_nearest(word, length)->name;
    const char *tail = "=";
    for (size_t i = 0; i < COUNT_OF(verbs) && !word[length]; i++) {
        if (text_distance(word, length, verbs[i].name) <= text_distance(word, length, nearest)) {
            nearest = verbs[i].name;
            tail = "";
        }
    }
    return format("'%.*s' is neither an option nor an action; did you mean %s%s? ctl --help lists "
                  "them",
                  (int)min64((int64_t)length, 80), word, nearest, tail);
}

static char *parse_one(struct order *order, char *const **words)
{
    const char *word = *(*words)++;
    size_t length = strcspn(word, "=");
    const char *value = word[length] ? word + length + 1 : NULL;
    *order = (struct order){.spec = values_find_option(word, length)};
    if (order->spec)
        return parse_setting(order, value);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (text_distance(word, length, verbs[i].name) == 0)
            return parse_verb(order, &verbs[i], value, words);
    }
    return complain_unknown(word, length);
}

char *orders_parse(struct orders *orders, char *const *words)
{
    char *why = NULL;
    for (orders->count = 0; *words && !why;) {
        if (orders->count == ORDERS_MAX)
            return format("too many changes at once: the most is %d", ORDERS_MAX);
        why = parse_one(&orders->list[orders->count++], &words);
    }
    return why;
}

void orders_free(struct orders *orders)
{
    while (orders->count > 0)
        free(orders->list[--orders->count].value);
}
