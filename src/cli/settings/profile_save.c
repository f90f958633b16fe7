#include "cli/settings/profile_save.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/util/say.h"

static char *splice(const char *text, size_t from, size_t to, char *piece)
{
    char *whole = format("%.*s%s%s", (int)from, text, piece, text + to);
    free(piece);
    return whole;
}

static char *add_section(const char *text, const char *eol, const struct game_names *names,
                         struct setting setting)
{
    size_t size = strlen(text);
    const char *close = size && !strchr("\r\n", text[size - 1]) ? eol : "";
    const char *program = game_names_program(names);
    g_autofree char *head =
        names->app_id[0] ? format("[%s]  # %s", names->app_id, program) : format("[%s]", program);
    head[strcspn(head, "\r\n")] = '\0';
    char *whole = format("%s%s%s%s%s%s = %s%s", text, close, size ? eol : "", head, eol,
                         setting.spec->name, setting.value, eol);
    return whole;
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
        return splice(text, place->line_end, place->line_end,
                      format("%s%s = %s", eol, setting.spec->name, setting.value));
    /* "60:30" keeps its rate on battery. */
    const char *colon = memchr(text + place->value_from, ':', place->value_to - place->value_from);
    const char *second = colon && place->kind == ENTRY_SETTING ? strchr(place->text, ':') : NULL;
    return splice(
        text, place->value_from, place->value_to,
        format("%s%s%s", place->is_bare ? " = " : "", setting.value, second ? second : ""));
}

/* The file is replaced by a rename, so that neither a full disk nor a running launcher ever meets
 * half of it. A symbolic link is followed, and stays. */
static bool replace(const char *path, const char *text)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *draft = format("%s.XXXXXX", real ? real : path);
    struct stat status;
    g_autofree char *directory = g_path_get_dirname(draft);
    g_mkdir_with_parents(directory, 0700);
    int fd = real && access(real, W_OK) != 0 ? -1 : mkstemp(draft);
    bool fine = fd >= 0 && dprintf(fd, "%s", text) == (int)strlen(text) && fsync(fd) == 0 &&
                (stat(path, &status) != 0 || fchmod(fd, status.st_mode) == 0) &&
                rename(draft, real ? real : path) == 0;
    if (!fine)
        say("cannot write %s: %m", path);
    if (!fine && fd >= 0)
        unlink(draft);
    if (fd >= 0)
        close(fd);
    return fine;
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
