#include "cli/settings/game_profile.h"

#include <stdlib.h>
#include <string.h>

#include "cli/settings/flags.h"
#include "cli/util/say.h"
#include "options/strangle.h"

/* The launcher copies each variable that it sets from the profile to one of this name, so that an
 * inner launch can tell it from a variable that the user set. */
static char *profile_copy_name(const struct option_spec *spec)
{
    return format("_PROFILE_%s", spec->variable);
}

void game_profile_forget_outer(void)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        g_autofree char *copy_name = profile_copy_name(spec);
        const char *copy = getenv(copy_name);
        const char *value = getenv(spec->variable);
        if (copy && value && strcmp(copy, value) == 0)
            unsetenv(spec->variable);
        unsetenv(copy_name);
    }
}

static const char *strangle_value(const struct option_spec *spec)
{
    const char *value = strangle_variable(spec) ? getenv(strangle_variable(spec)) : NULL;
    return value && *value ? value : NULL;
}

static void explain(const struct game_profile *game_profile)
{
    const char *id = game_profile->names.app_id;
    say("profile: %s%s, for [%s]%s%s%s", game_profile->path ? game_profile->path : "no home",
        game_profile->read_as.st_ino ? "" : " (missing)", game_names_program(&game_profile->names),
        *id ? " and [" : "", id, *id ? "]" : "");
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        const char *origin = game_profile->launched.origins[option_id(spec)];
        const char *value = getenv(spec->variable);
        if (origin)
            say("%s = %s, from the profile %s", spec->name, value, origin);
        else if (flags_has_set(spec) && value)
            say("%s = %s, from the flag --%s", spec->name, value, spec->name);
        else if (value && *value)
            say("%s = %s, from the variable %s", spec->name, value, spec->variable);
        else if (strangle_value(spec))
            say("%s = %s, from the variable %s", spec->name, strangle_value(spec),
                strangle_variable(spec));
    }
}

/* To the shim, "off" is the name of a log file. But if the profile has a log, `--log off` can only
 * mean that there should be none. Any section counts, since the name of the process that will draw
 * is not known yet. */
static void let_log_be_off(const struct game_profile *game_profile, struct options *options)
{
    const struct option_spec *log = &option_specs[OPTION_LOG];
    struct profile profile;
    if (!options->log || !text_is(options->log, "off"))
        return;
    free(profile_load(&profile, game_profile->path));
    for (size_t i = 0; i < profile.count; i++) {
        if (profile.entries[i].spec == log) {
            options->log = NULL;
            unsetenv(log->variable);
        }
    }
    profile_free(&profile);
}

bool game_profile_apply(struct game_profile *game_profile, char *const *words,
                        struct options *options)
{
    *game_profile = (struct game_profile){.path = profile_path(), .taken = options->given};
    game_names_from_command(&game_profile->names, words);
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        game_profile->taken.has[option_id(spec)] |= strangle_value(spec) != NULL;
    if (options->battery.source)
        game_profile->taken.has[OPTION_BATTERY_FPS] = true;
    let_log_be_off(game_profile, options);
    if (!flags_settle_paths(options))
        return false;
    game_profile->read_as = game_profile->seen_as = profile_stat(game_profile->path);
    if (!profile_values_read(&game_profile->launched, game_profile->path, &game_profile->names,
                             game_profile->taken, true))
        return false;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const char *value = game_profile->launched.values[i];
        if (!value || !option_parse(&option_specs[i], options, value))
            continue;
        g_autofree char *copy_name = profile_copy_name(&option_specs[i]);
        setenv(option_specs[i].variable, value, 1);
        setenv(copy_name, value, 1);
    }
    game_profile->is_verbose = options->verbose;
    if (options->verbose)
        explain(game_profile);
    return true;
}
