#include "cli/settings/profile_values.h"

#include <stdlib.h>
#include <string.h>

#include "cli/settings/values.h"
#include "cli/util/say.h"

#define COMPLAINTS_MAX 20

static bool is_fatal(const struct entry *entry, const struct game_names *names,
                     struct option_set taken)
{
    return entry->kind == ENTRY_BROKEN ||
           (entry->kind == ENTRY_BAD && game_names_rank(names, entry->section) >= 0 &&
            !taken.has[option_id(entry->spec)]);
}

/* Says what is wrong in the profile, and returns false if any of it must stop the game. Those
 * mistakes are said in a first pass, so that many others cannot hide them. */
static bool complain(const struct profile *profile, const char *path,
                     const struct game_names *names, struct option_set taken, bool warns)
{
    int count = 0;
    bool fine = true;
    for (int pass = 0; pass < (warns ? 2 : 1); pass++) {
        for (size_t i = 0; i < profile->count; i++) {
            const struct entry *entry = &profile->entries[i];
            if (entry->kind == ENTRY_SECTION || entry->kind == ENTRY_SETTING)
                continue;
            bool fatal = is_fatal(entry, names, taken);
            fine &= !fatal;
            if (fatal == (pass == 0) && count++ < COMPLAINTS_MAX)
                say("%s:%d: %s", path, entry->line, entry->text);
        }
    }
    if (count > COMPLAINTS_MAX)
        say("%s has %d more mistakes", path, count - COMPLAINTS_MAX);
    return fine;
}

char *profile_values_settle(const struct entry *entry, char **out)
{
    if (!*entry->text || (values_is_path(entry->spec) && text_is(entry->text, "off")))
        return NULL;
    return values_settle(entry->spec, entry->spec->name, entry->text, out);
}

static bool take(struct profile_values *chosen, const struct entry *entry, const char *path)
{
    enum option_id id = option_id(entry->spec);
    g_autofree char *why = profile_values_settle(entry, &chosen->values[id]);
    if (why)
        say("%s:%d: %s", path, entry->line, why);
    else if (chosen->values[id])
        chosen->origins[id] = *entry->section
                                  ? format("%s:%d, [%s]", path, entry->line, entry->section)
                                  : format("%s:%d", path, entry->line);
    return !why;
}

bool profile_values_read(struct profile_values *chosen, const char *path,
                         const struct game_names *names, struct option_set taken, bool warns)
{
    struct profile profile;
    *chosen = (struct profile_values){0};
    if (say_complaint(profile_load(&profile, path)))
        return false;
    const struct entry *best[OPTION_COUNT] = {0};
    int ranks[OPTION_COUNT] = {0};
    for (size_t i = 0; i < profile.count; i++) {
        const struct entry *entry = &profile.entries[i];
        if (entry->kind != ENTRY_SETTING || taken.has[option_id(entry->spec)])
            continue;
        int rank = game_names_rank(names, entry->section);
        if (rank >= ranks[option_id(entry->spec)]) {
            ranks[option_id(entry->spec)] = rank;
            best[option_id(entry->spec)] = entry;
        }
    }
    /* "60:30" also beats a battery-fps from a less specific section. */
    if (best[OPTION_FPS] && strchr(best[OPTION_FPS]->text, ':') &&
        ranks[OPTION_FPS] > ranks[OPTION_BATTERY_FPS])
        best[OPTION_BATTERY_FPS] = NULL;
    bool fine = complain(&profile, path, names, taken, warns);
    for (int i = 0; i < OPTION_COUNT; i++)
        fine &= !best[i] || take(chosen, best[i], path);
    profile_free(&profile);
    return fine;
}

void profile_values_free(struct profile_values *chosen)
{
    for (int i = 0; i < OPTION_COUNT; i++) {
        free(chosen->values[i]);
        free(chosen->origins[i]);
    }
}
