/* Reading a profile, and saving a cap into it. */
#include <string.h>

#include "cli/settings/profile_save.h"
#include "cli/util/say.h"
#include "fuzz.h"

static const struct game_names names = {.app_id = "620", .programs = {"/a/game"}, .count = 1};

static const char *cap_in(const struct profile *profile)
{
    const char *cap = NULL;
    int best = 0;
    for (size_t i = 0; i < profile->count; i++) {
        const struct entry *entry = &profile->entries[i];
        int rank = game_names_rank(&names, entry->section);
        if (entry->spec == &option_specs[OPTION_FPS] && rank >= best) {
            best = rank;
            cap = entry->text;
        }
    }
    return cap;
}

/* Every entry but one has the same text after as before, in the same order. */
static void check_kept(const struct profile *before, const struct profile *after)
{
    size_t next = 0;
    for (size_t i = 0; i < before->count; i++) {
        if (before->entries[i].spec == &option_specs[OPTION_FPS])
            continue;
        while (next < after->count &&
               strcmp(after->entries[next].text, before->entries[i].text) != 0)
            next++;
        REQUIRE(next++ < after->count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct profile profile;
    struct profile saved;
    char *text = memcpy(allocate(NULL, size + 1, 1), data, size);
    text[size] = '\0';
    profile_parse(&profile, text);
    for (size_t i = 0; i < profile.count; i++) {
        const struct entry *entry = &profile.entries[i];
        REQUIRE(entry->value_from <= entry->value_to && entry->value_to <= entry->line_end);
        REQUIRE(entry->line_end <= profile.size && entry->text);
        if (entry->kind == ENTRY_SETTING && *entry->text)
            REQUIRE(option_parse(entry->spec, &(struct options)OPTIONS_DEFAULT, entry->text));
    }
    profile_parse(&saved, profile_with_setting(&profile, &names,
                                               (struct setting){&option_specs[OPTION_FPS], "47"}));
    const char *cap = cap_in(&saved);
    REQUIRE(cap && strncmp(cap, "47", 2) == 0 && (!cap[2] || cap[2] == ':'));
    check_kept(&profile, &saved);
    profile_free(&profile);
    profile_free(&saved);
    return 0;
}
