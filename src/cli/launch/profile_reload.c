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

/* An edit of an option also takes back any change that a command made to that option, because the
 * edit is newer. Commands' changes to other options stay. */
static void apply_edit(const struct game_profile *game_profile, const struct profile_values *edited,
                       struct live_options *live)
{
    const struct profile_values *before =
        game_profile->is_edited ? &game_profile->latest : &game_profile->launched;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const struct option_spec *spec = &option_specs[i];
        const char *value = edited->values[i] ? edited->values[i] : "";
        if (!differ(value, before->values[i]))
            continue;
        live_options_set(live, AUTHOR_COMMAND, spec, NULL);
        if (!live_options_set(live, AUTHOR_PROFILE, spec,
                              differ(value, game_profile->launched.values[i]) ? value : NULL))
            say("%s: there is no room for so long a value of %s", game_profile->path, spec->name);
        else if (game_profile->is_verbose && *value)
            say("%s = %s, from the profile %s", spec->name, value, edited->origins[i]);
        else if (game_profile->is_verbose)
            say("%s is no longer set", spec->name);
    }
}

void profile_reload_poll(struct game_profile *game_profile, const struct game *game)
{
    struct stat now = profile_stat(game_profile->path);
    bool has_settled = is_same(&now, &game_profile->seen_as);
    game_profile->seen_as = now;
    struct live_options live;
    if (!has_settled || is_same(&now, &game_profile->read_as) ||
        live_options_lock(&live, game->page, game->page_name))
        return;
    game_profile->read_as = now;
    struct profile_values edited;
    if (!profile_values_read(&edited, game_profile->path, &game_profile->names,
                             game_profile->taken)) {
        live_options_unlock(&live);
        profile_values_free(&edited);
        say("the game keeps its options until that is mended");
        return;
    }
    apply_edit(game_profile, &edited, &live);
    live_options_commit(&live);
    profile_values_free(&game_profile->latest);
    game_profile->latest = edited;
    game_profile->is_edited = true;
}
