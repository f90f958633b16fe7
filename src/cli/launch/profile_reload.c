#include "cli/launch/profile_reload.h"

#include <stdlib.h>
#include <string.h>

#include "cli/control/live_options.h"
#include "cli/util/say.h"

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           ns_from_timespec(&a->st_ctim) == ns_from_timespec(&b->st_ctim);
}

/* Returns whether any value has changed. An edit of an option also takes back a command's change of
 * that option, because the edit is newer. */
static bool apply_values(struct game_profile *game_profile, const struct profile_values *values,
                         struct live_options *live, bool is_edit)
{
    bool has_changed = false;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const struct option_spec *spec = &option_specs[i];
        const char *value = values->values[i] ? values->values[i] : "";
        const char *launched =
            game_profile->launched.values[i] ? game_profile->launched.values[i] : "";
        if (strcmp(value, game_profile->latest[i] ? game_profile->latest[i] : launched) == 0)
            continue;
        free(game_profile->latest[i]);
        game_profile->latest[i] = g_strdup(value);
        has_changed = true;
        if (is_edit)
            live_options_set(live, AUTHOR_COMMAND, spec, NULL);
        if (!live_options_set(live, AUTHOR_PROFILE, spec,
                              strcmp(value, launched) != 0 ? value : NULL))
            say("%s: there is no room for so long a value of %s", game_profile->path, spec->name);
        else if (game_profile->is_verbose && *value)
            say("%s = %s, from the profile %s", spec->name, value, values->origins[i]);
        else if (game_profile->is_verbose)
            say("%s is no longer set", spec->name);
    }
    return has_changed;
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
    if (!has_settled || !(is_edit || is_new_presenter) || live_options_lock(&live, game))
        return;
    game_profile->read_as = now;
    game_profile->presenter = presenter;
    if (is_new_presenter && game_identify(game))
        g_strlcpy(game_profile->names.presenter, game->name, sizeof(game_profile->names.presenter));
    struct profile_values values;
    bool fine = profile_values_read(&values, game_profile->path, &game_profile->names,
                                    game_profile->taken, is_edit);
    if (fine && apply_values(game_profile, &values, &live, is_edit))
        live_options_commit(&live);
    else
        live_options_unlock(&live);
    if (!fine)
        say("the game keeps its options until that is mended");
    profile_values_free(&values);
}
