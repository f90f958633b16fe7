#include "cli/launch/profile_reload.h"

#include <string.h>

#include "cli/control/live_options.h"
#include "cli/util/say.h"

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           ns_from_timespec(&a->st_ctim) == ns_from_timespec(&b->st_ctim);
}

static bool differ(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") != 0;
}

/* Returns whether any value has changed. An edit of an option also takes back a command's change of
 * that option, because the edit is newer. */
static bool apply_values(const struct game_profile *game_profile,
                         const struct profile_values *values, struct live_options *live,
                         bool is_edit)
{
    const struct profile_values *before =
        game_profile->is_reloaded ? &game_profile->latest : &game_profile->launched;
    bool has_changed = false;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const struct option_spec *spec = &option_specs[i];
        const char *value = values->values[i] ? values->values[i] : "";
        if (!differ(value, before->values[i]))
            continue;
        has_changed = true;
        if (is_edit)
            live_options_set(live, AUTHOR_COMMAND, spec, NULL);
        if (!live_options_set(live, AUTHOR_PROFILE, spec,
                              differ(value, game_profile->launched.values[i]) ? value : NULL))
            say("%s: there is no room for so long a value of %s", game_profile->path, spec->name);
        else if (game_profile->is_verbose && *value)
            say("%s = %s, from the profile %s", spec->name, value, values->origins[i]);
        else if (game_profile->is_verbose)
            say("%s is no longer set", spec->name);
    }
    return has_changed;
}

/* Reads the profile again, applies it, and unlocks the options. */
static void reload(struct game_profile *game_profile, struct live_options *live, bool is_edit)
{
    struct profile_values values;
    if (!profile_values_read(&values, game_profile->path, &game_profile->names, game_profile->taken,
                             is_edit)) {
        live_options_unlock(live);
        profile_values_free(&values);
        say("the game keeps its options until that is mended");
        return;
    }
    if (apply_values(game_profile, &values, live, is_edit))
        live_options_commit(live);
    else
        live_options_unlock(live);
    profile_values_free(&game_profile->latest);
    game_profile->latest = values;
    game_profile->is_reloaded = true;
}

void profile_reload_poll(struct game_profile *game_profile, struct game *game)
{
    struct stat now = profile_stat(game_profile->path);
    bool has_settled = is_same(&now, &game_profile->seen_as);
    bool is_edit = !is_same(&now, &game_profile->read_as);
    pid_t presenter = page_presenter(game->page);
    bool is_new_presenter = presenter != game_profile->presenter;
    game_profile->seen_as = now;
    struct live_options live;
    if (!has_settled || !(is_edit || is_new_presenter) ||
        live_options_lock(&live, game->page, game->page_name))
        return;
    game_profile->read_as = now;
    game_profile->presenter = presenter;
    if (is_new_presenter && game_identify(game))
        g_strlcpy(game_profile->names.presenter, game->name, sizeof(game_profile->names.presenter));
    reload(game_profile, &live, is_edit);
}
