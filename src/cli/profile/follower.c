#include "cli/profile/follower.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "cli/flags.h"
#include "cli/steer/remote.h"
#include "cli/util/say.h"
#include "options/strangle.h"

/* The launcher copies each variable that it sets from the profile to one of this name. */
static char *profile_copy_name(const struct option_spec *spec)
{
    return format("_PROFILE_%s", spec->variable);
}

void follower_forget_outer(void)
{
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        char *copy_name = profile_copy_name(spec);
        const char *copy = getenv(copy_name);
        const char *value = getenv(spec->variable);
        if (copy && value && strcmp(copy, value) == 0)
            unsetenv(spec->variable);
        unsetenv(copy_name);
        free(copy_name);
    }
}

static struct stat stamp(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           ns_from_timespec(&a->st_ctim) == ns_from_timespec(&b->st_ctim);
}

static const char *strangle_value(const struct option_spec *spec)
{
    const char *value = strangle_variable(spec) ? getenv(strangle_variable(spec)) : NULL;
    return value && *value ? value : NULL;
}

static void explain(const struct follower *follower)
{
    const char *id = follower->names.app_id;
    say("profile: %s%s, for [%s]%s%s%s", follower->path ? follower->path : "no home",
        follower->read_as.st_ino ? "" : " (missing)", names_program(&follower->names),
        *id ? " and [" : "", id, *id ? "]" : "");
    for (const struct option_spec *spec = option_specs; spec->name; spec++) {
        const char *origin = follower->launched.origins[spec - option_specs];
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

/* To the shim "off" is the name of a file. Over a log in the profile it can only mean none. */
static void let_log_be_off(const struct follower *follower, struct options *options)
{
    const struct option_spec *log = option_named("log");
    struct profile profile;
    if (!options->log || !text_is(options->log, "off"))
        return;
    free(profile_load(&profile, follower->path));
    for (size_t i = 0; i < profile.count; i++) {
        if (profile.entries[i].spec == log &&
            names_rank(&follower->names, profile.entries[i].section) >= 0) {
            options->log = NULL;
            unsetenv(log->variable);
        }
    }
    profile_free(&profile);
}

bool follower_begin(struct follower *follower, char *const *words, struct options *options)
{
    *follower = (struct follower){.path = profile_path(), .taken = options->given};
    names_of_command(&follower->names, words);
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        follower->taken.has[option_id(spec)] |= strangle_value(spec) != NULL;
    if (options->battery.source)
        follower->taken.has[OPTION_BATTERY_FPS] = true;
    let_log_be_off(follower, options);
    if (!flags_settle_paths(options))
        return false;
    follower->read_as = follower->seen_as = stamp(follower->path);
    if (!choice_read(&follower->launched, follower->path, &follower->names, follower->taken))
        return false;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const char *value = follower->launched.values[i];
        if (!value || !option_parse(&option_specs[i], options, value))
            continue;
        char *copy_name = profile_copy_name(&option_specs[i]);
        setenv(option_specs[i].variable, value, 1);
        setenv(copy_name, value, 1);
        free(copy_name);
    }
    follower->is_verbose = options->verbose;
    if (options->verbose)
        explain(follower);
    return true;
}

static bool differ(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") != 0;
}

/* An edit is newer than a command's change of the same option, and so ends that one; no other. */
static void apply_edit(const struct follower *follower, const struct choice *edited,
                       struct remote *remote)
{
    const struct choice *before = follower->is_edited ? &follower->latest : &follower->launched;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const struct option_spec *spec = &option_specs[i];
        const char *value = edited->values[i] ? edited->values[i] : "";
        if (!differ(value, before->values[i]))
            continue;
        remote_set(remote, AUTHOR_COMMAND, spec, NULL);
        if (!remote_set(remote, AUTHOR_PROFILE, spec,
                        differ(value, follower->launched.values[i]) ? value : NULL))
            say("%s: there is no room for so long a value of %s", follower->path, spec->name);
        else if (follower->is_verbose && *value)
            say("%s = %s, from the profile %s", spec->name, value, edited->origins[i]);
        else if (follower->is_verbose)
            say("%s is no longer set", spec->name);
    }
}

void follower_poll(struct follower *follower, const struct game *game)
{
    struct stat now = stamp(follower->path);
    bool has_settled = is_same(&now, &follower->seen_as);
    follower->seen_as = now;
    struct remote remote;
    if (!has_settled || is_same(&now, &follower->read_as) ||
        remote_begin(&remote, game->page, game->page_name))
        return;
    follower->read_as = now;
    struct choice edited;
    if (!choice_read(&edited, follower->path, &follower->names, follower->taken)) {
        remote_abandon(&remote);
        choice_free(&edited);
        say("the game keeps its options until that is mended");
        return;
    }
    apply_edit(follower, &edited, &remote);
    remote_commit(&remote);
    choice_free(&follower->latest);
    follower->latest = edited;
    follower->is_edited = true;
}
