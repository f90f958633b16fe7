#include "cli/settings/flags.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/settings/values.h"
#include "cli/util/args.h"
#include "cli/util/say.h"

static struct option_set flags_given;

static bool set(const struct option_spec *spec, const char *value)
{
    g_autofree char *flag = format("--%s", spec->name);
    bool fine = !say_complaint(values_check(spec, flag, value));
    flags_given.has[option_id(spec)] = true;
    return fine && setenv(spec->variable, value, 1) == 0;
}

bool flags_has_set(const struct option_spec *spec)
{
    return flags_given.has[option_id(spec)];
}

static void complain_unknown(const char *word, const char *own_flag)
{
    const char *name = word + strspn(word, "-");
    size_t length = strcspn(name, "=");
    const char *nearest = option_nearest(name, length)->name;
    nearest = args_nearer(name, length, args_nearer(name, length, nearest, own_flag), "help");
    say("unknown option '%.*s'; did you mean --%s? --help lists them all", (int)strcspn(word, "="),
        word, nearest);
}

static bool program_exists(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    return path != NULL;
}

bool flags_is_assignment(const char *word)
{
    size_t length = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    bool has_name = length > 0 && word[length] == '=' && !g_ascii_isdigit(word[0]);
    return (has_name || (strchr(word, '=') && option_find(word, strcspn(word, "=")))) &&
           !program_exists(word);
}

static bool assign(const char *word)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    const char *value = word + strlen(name) + 1;
    const struct option_spec *named = option_find(name, strlen(name));
    if (named)
        return set(named, value);
    /* A flag beats a variable, whichever comes first. */
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (flags_has_set(spec) && strcmp(name, spec->variable) == 0)
            return true;
    }
    return setenv(name, value, 1) == 0;
}

char **flags_take_assignments(char **words)
{
    for (; *words && flags_is_assignment(*words); words++) {
        if (!assign(*words))
            return NULL;
    }
    return words;
}

/* A flag that can stand alone is followed either by its value or by the game. This tells which. A
 * bad value still counts as a value if a game or another flag follows it, so that the user hears of
 * the mistake. */
static bool is_meant_as_value(const struct option_spec *spec, char *const *words,
                              word_test *is_subcommand)
{
    if (!words[0] || words[0][0] == '-' || flags_is_assignment(words[0]))
        return false;
    if (values_accepts(spec, words[0]))
        return words[1] || !program_exists(words[0]);
    if (!words[1] || strchr(words[0], '/') || flags_is_rate(words[0]) || program_exists(words[0]) ||
        (is_subcommand && is_subcommand(words[0])))
        return false;
    const char *then = words[1];
    if (strncmp(then, "--", 2) == 0)
        return !then[2] || option_find(then + 2, strcspn(then + 2, "="));
    return program_exists(then);
}

bool flags_take(char ***words, const char *own_flag, word_test *is_subcommand)
{
    const char *word = *(*words)++;
    if (args_is_help(word)) {
        flags_print_help();
        exit(EXIT_SUCCESS);
    }
    if (flags_is_rate(word))
        return set(&option_specs[OPTION_FPS], word);
    size_t length = strcspn(word, "=");
    const struct option_spec *spec =
        strncmp(word, "--", 2) == 0 ? option_find(word + 2, length - 2) : NULL;
    if (!spec) {
        complain_unknown(word, own_flag);
        return false;
    }
    if (word[length] == '=')
        return set(spec, word + length + 1);
    if (spec->bare && !is_meant_as_value(spec, *words, is_subcommand))
        return set(spec, spec->bare);
    if (!**words || text_starts_with(**words, "--")) {
        say("--%s needs a value: %s", spec->name, spec->accepts);
        return false;
    }
    return set(spec, *(*words)++);
}

bool flags_is_rate(const char *word)
{
    return word[0] >= '0' && word[0] <= '9' && word[strspn(word, "0123456789.,/:")] == '\0';
}

bool flags_settle_paths(struct options *options)
{
    for (const struct option_spec *spec = option_specs; spec->name && !options->disable; spec++) {
        const char *given = getenv(spec->variable);
        if (!values_is_path(spec) || !given || !*given)
            continue;
        g_autofree char *flag = format("--%s", spec->name);
        g_autofree char *path = NULL;
        if (say_complaint(values_settle(spec, flag, given, &path)))
            return false;
        setenv(spec->variable, path, 1);
        option_parse(spec, options, getenv(spec->variable));
    }
    return true;
}

bool flags_collect(struct options *options)
{
    bool fine = true;
    *options = (struct options)OPTIONS_DEFAULT;
    for (char **entry = environ; *entry; entry++) {
        char why[OPTION_WHY_MAX];
        enum variable_result result = options_apply_variable(options, *entry, why, sizeof(why));
        if (result != VARIABLE_FINE)
            say("%s", why);
        fine &= result != VARIABLE_BAD;
    }
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        if (spec->kind == OPTION_KEY && options->given.has[option_id(spec)])
            fine &= !say_complaint(values_check(spec, spec->variable, getenv(spec->variable)));
    }
    return fine;
}
