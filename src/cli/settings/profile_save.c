#include "cli/settings/profile_save.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/util/say.h"

static char *add_section(const char *text, const char *eol, const struct game_names *names,
                         struct setting setting)
{
    size_t size = strlen(text);
    const char *close = size && !strchr("\r\n", text[size - 1]) ? eol : "";
    const char *program = game_names_program(names);
    g_autofree char *head =
        names->app_id[0] ? format("[%s]  # %s", names->app_id, program) : format("[%s]", program);
    head[strcspn(head, "\r\n")] = '\0';
    return format("%s%s%s%s%s%s = %s%s", text, close, size ? eol : "", head, eol,
                  setting.spec->name, setting.value, eol);
}

/* Returns the option's entry in the game's most specific section. If the option is not there, it
 * returns that section's last entry, and if there is no such section, NULL. */
static const struct entry *find_place(const struct profile *profile, const struct game_names *names,
                                      const struct option_spec *spec)
{
    const struct entry *place = NULL;
    int best = 1;
    for (size_t i = 0; i < profile->count; i++) {
        const struct entry *entry = &profile->entries[i];
        int rank = game_names_rank(names, entry->section);
        if (rank > best ||
            (rank == best && (!place || place->spec != spec || entry->spec == spec))) {
            best = rank;
            place = entry;
        }
    }
    return place;
}

char *profile_with_setting(const struct profile *profile, const struct game_names *names,
                           struct setting setting)
{
    const char *text = profile->text ? profile->text : "";
    const char *eol = strstr(text, "\r\n") ? "\r\n" : "\n";
    const struct option_spec *spec = setting.spec;
    const struct entry *place = find_place(profile, names, spec);
    if (!place)
        return add_section(text, eol, names, setting);
    if (place->spec != spec)
        return format("%.*s%s%s = %s%s", (int)place->line_end, text, eol, spec->name, setting.value,
                      text + place->line_end);
    /* "60:30" keeps its rate on battery. */
    const char *colon = memchr(text + place->value_from, ':', place->value_to - place->value_from);
    const char *second = colon && place->kind == ENTRY_SETTING ? strchr(place->text, ':') : NULL;
    return format("%.*s%s%s%s%s", (int)place->value_from, text, place->is_bare ? " = " : "",
                  setting.value, second ? second : "", text + place->value_to);
}

/* The file is replaced by a rename, so that neither a full disk nor a running launcher ever meets
 * half of it. A symbolic link is followed, and stays. */
static bool replace(const char *path, const char *text)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *directory = g_path_get_dirname(path);
    mode_t mode = real ? profile_stat(real).st_mode : 0600;
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(directory, 0700);
    if ((!real || access(real, W_OK) == 0) &&
        g_file_set_contents_full(real ? real : path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                 &error) &&
        chmod(path, mode) == 0)
        return true;
    say("cannot write %s: %s", path, error ? error->message : strerror(errno));
    return false;
}

bool profile_save(const struct game_names *names, const struct setting *settings, int count)
{
    struct profile profile = {0};
    g_autofree char *path = profile_path();
    if (!path) {
        say("cannot save: neither XDG_CONFIG_HOME nor HOME is set");
        return false;
    }
    bool fine = !say_complaint(profile_load(&profile, path));
    const struct entry *place = NULL;
    for (int i = 0; fine && i < count; i++) {
        char *text = profile_with_setting(&profile, names, settings[i]);
        profile_free(&profile);
        profile_parse(&profile, text);
        place = find_place(&profile, names, settings[i].spec);
        fine = place && profile.size <= PROFILE_SIZE_MAX;
        if (!fine && place)
            say("cannot save: %s would be larger than 1 MiB", path);
        else if (!fine)
            say("cannot save: '%s' cannot be the name of a section", game_names_program(names));
    }
    fine = fine && place && replace(path, profile.text);
    for (int i = 0; fine && i < count; i++)
        say("saved %s = %s under [%s] in %s", settings[i].spec->name, settings[i].value,
            place->section, path);
    profile_free(&profile);
    return fine;
}
