#include "cli/control/changes.h"

#include <stdlib.h>
#include <string.h>

#include "cli/settings/flags.h"
#include "cli/settings/values.h"
#include "cli/util/args.h"
#include "cli/util/say.h"
#include "ipc/pause.h"
#include "options/values.h"

static const struct verb_name {
    const char *name;
    enum verb verb;
    const struct option_spec *option; /* A value after '=' is checked as one of this option. */
    const char *fallback;             /* the value if none is given */
} verbs[] = {
    {"pause", VERB_PAUSE, NULL, NULL},
    {"resume", VERB_RESUME, NULL, NULL},
    {"unpause", VERB_RESUME, NULL, NULL},
    {"continue", VERB_RESUME, NULL, NULL},
    {"toggle", VERB_TOGGLE, NULL, NULL},
    {"step", VERB_STEP, NULL, NULL},
    {"reset", VERB_RESET, NULL, NULL},
    {"faster", VERB_FASTER, NULL, NULL},
    {"slower", VERB_SLOWER, NULL, NULL},
    {"toggle-speed", VERB_TOGGLE_SPEED, &option_specs[OPTION_SLOW_MOTION], "0.5"},
    {"higher", VERB_HIGHER, NULL, NULL},
    {"lower", VERB_LOWER, NULL, NULL},
    {"cycle", VERB_CYCLE, &option_specs[OPTION_FPS_LIST], FPS_LIST_DEFAULT},
    {"toggle-log", VERB_TOGGLE_LOG, &option_specs[OPTION_LOG_TO], "."},
};

static char *parse_steps(struct change *change, const char *count)
{
    change->amount = 1;
    if (!count || (args_read_number(&change->amount, count, 1, PAUSE_STEPS_MAX) &&
                   change->amount == (int)change->amount))
        return NULL;
    return format("bad value '%.80s' for step: it takes a whole number of frames, from 1 to %d",
                  count, PAUSE_STEPS_MAX);
}

static char *parse_verb(struct change *change, const struct verb_name *verb, const char *value,
                        char *const **words)
{
    const char *then = **words;
    change->verb = verb->verb;
    if (verb->verb == VERB_STEP)
        return parse_steps(change, !value && then && *then && strchr("0123456789+-.", *then)
                                       ? *(*words)++
                                       : value);
    if (verb->verb == VERB_RESET && value) {
        change->verb = VERB_UNSET;
        change->spec = values_find_option(value, strlen(value));
        return change->spec ? NULL : format("cannot reset '%.80s': it is no option", value);
    }
    if (!verb->option)
        return value ? format("%s takes no value", verb->name) : NULL;
    change->spec = verb->option;
    return values_settle(change->spec, verb->name, value ? value : verb->fallback, &change->value);
}

static bool is_adjustable(const struct option_spec *spec)
{
    enum option_id id = option_id(spec);
    return id == OPTION_FPS || id == OPTION_BATTERY_FPS || id == OPTION_BACKGROUND_FPS ||
           id == OPTION_SPEED;
}

static char *parse_setting(struct change *change, const char *value)
{
    const struct option_spec *spec = change->spec;
    if (!value && !spec->bare)
        return format("%s needs a value, as in %s=%s: %s", spec->name, spec->name,
                      spec->placeholder, spec->accepts);
    value = value ? value : spec->bare;
    bool is_none = option_id(spec) == OPTION_LOG && (text_is(value, "off") || !*value);
    bool adjusts = is_adjustable(spec) && *value && strchr("+-xX*/", *value) &&
                   args_read_number(&change->amount, value + 1, 1e-6, FPS_MAX);

    if (!is_none && !adjusts)
        return values_settle(spec, spec->name, value, &change->value);
    change->verb = adjusts ? VERB_ADJUST : VERB_SET;
    change->value = format("%s", adjusts ? value : "");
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

static const struct verb_name *find_verb(const char *word, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (text_distance(word, length, verbs[i].name) == 0)
            return &verbs[i];
    }
    return NULL;
}

/* Whether the word after an option's name is its value, as in "--fps 30", and not the next change.
 */
static bool is_value_of(const struct option_spec *spec, const char *word)
{
    if (!word || text_starts_with(word, "--"))
        return false;
    if (spec->bare)
        return values_accepts(spec, word);
    size_t length = strcspn(word, "=");
    return !values_find_option(word, length) && !find_verb(word, length);
}

static char *parse_one(struct change *change, char *const **words)
{
    const char *word = *(*words)++;
    if (flags_is_rate(word)) {
        *change = (struct change){.spec = &option_specs[OPTION_FPS]};
        return parse_setting(change, word);
    }
    if (text_starts_with(word, "--"))
        word += strlen("--");
    size_t length = strcspn(word, "=");
    const char *value = word[length] ? word + length + 1 : NULL;
    *change = (struct change){.spec = values_find_option(word, length)};
    if (change->spec && !value && is_value_of(change->spec, **words))
        value = *(*words)++;
    if (change->spec)
        return parse_setting(change, value);
    const struct verb_name *verb = find_verb(word, length);
    return verb ? parse_verb(change, verb, value, words) : complain_unknown(word, length);
}

char *changes_parse(struct changes *changes, char *const *words)
{
    char *why = NULL;
    for (changes->count = 0; *words && !why;) {
        if (changes->count == CHANGES_MAX)
            return format("too many changes at once: the most is %d", CHANGES_MAX);
        why = parse_one(&changes->list[changes->count++], &words);
    }
    return why;
}

void changes_free(struct changes *changes)
{
    while (changes->count > 0)
        free(changes->list[--changes->count].value);
}
