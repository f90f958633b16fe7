/* The lines are read here and not by an INI library. Those end a section's name at the first ']',
 * cut long names and lines, and do not tell where in the file a value lies, which saving needs. */
#include "cli/settings/profile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/settings/values.h"
#include "cli/util/say.h"

/* A no-break space is two bytes long. It is replaced by a space and this filler, so that offsets in
 * the line stay true, and the filler is dropped from names and values. */
#define FILLER '\v'
#define BLANKS " \t\v"
#define BOM "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

char *profile_path(void)
{
    const char *config = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (config && *config == '/')
        return format("%s/tickwarp/tickwarp.ini", config);
    return home && *home ? format("%s/.config/tickwarp/tickwarp.ini", home) : NULL;
}

struct stat profile_stat(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 ? status : (struct stat){0};
}

static size_t trimmed_length(const char *text, size_t length)
{
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        length--;
    return length;
}

/* If `text` starts with a quotation, this returns its contents as a new string, and sets `end` to
 * just after it. Otherwise it returns NULL. */
static char *unquote(const char *text, const char **end)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *inside =
            text_starts_with(text, pairs[i][0]) ? text + strlen(pairs[i][0]) : NULL;
        const char *close = inside ? strstr(inside, pairs[i][1]) : NULL;
        if (close) {
            *end = close + strlen(pairs[i][1]);
            return format("%.*s", (int)(close - inside), inside);
        }
    }
    return NULL;
}

/* A path may hold '#' and ';', so in a path they start a comment only after a blank. */
static size_t length_before_comment(const char *text, bool is_path)
{
    size_t length = strcspn(text, ";#");
    while (is_path && length > 0 && text[length] && !strchr(BLANKS, text[length - 1]))
        length += 1 + strcspn(text + length + 1, ";#");
    return trimmed_length(text, length);
}

static char *drop_fillers(char *text)
{
    char *kept = text;
    for (const char *at = text; *at; at++) {
        if (*at != FILLER)
            *kept++ = *at;
    }
    *kept = '\0';
    return text;
}

/* Returns `text` without its quotes, its comment and trailing blanks, as a new string, and sets
 * `end` to where it ends. */
static char *read_value(const char *text, bool is_path, const char **end)
{
    char *value = unquote(text, end);
    if (value && length_before_comment(*end, false) == 0)
        return drop_fillers(value);
    free(value);
    *end = text + length_before_comment(text, is_path);
    return drop_fillers(format("%.*s", (int)(*end - text), text));
}

/* Returns the ']' that closes a section's line, or NULL. A program's name may hold brackets, '#'
 * and ';' itself, so this is the first one that has nothing but a comment after it, and preferably
 * one that leaves no bracket open. */
static const char *find_closing_bracket(const char *text)
{
    const char *unbalanced = NULL;
    for (int depth = 1; *text; text++) {
        depth += (*text == '[') - (*text == ']');
        if (*text != ']' || length_before_comment(text + 1, false) > 0)
            continue;
        if (depth <= 0)
            return text;
        unbalanced = unbalanced ? unbalanced : text;
    }
    return unbalanced;
}

/* Returns false if the line is not a section's. */
static bool read_section(struct entry *entry, const char *line)
{
    const char *start = line + 1 + strspn(line + 1, BLANKS);
    const char *after_quotes = start;
    g_autofree char *name = unquote(start, &after_quotes);
    const char *close = find_closing_bracket(after_quotes);
    if (!close)
        return false;
    if (!name || close != after_quotes + strspn(after_quotes, BLANKS)) {
        free(name);
        name = format("%.*s", (int)trimmed_length(start, (size_t)(close - start)), start);
    }
    if (!*drop_fillers(name))
        return false;
    entry->kind = ENTRY_SECTION;
    entry->section = entry->text = g_steal_pointer(&name);
    return true;
}

/* Takes over `value`, and checks it. */
static void set_value(struct entry *entry, const char *key, char *value)
{
    char *why = *value ? values_check(entry->spec, key, value) : NULL;
    entry->kind = why ? ENTRY_BAD : ENTRY_SETTING;
    entry->text = why ? why : value;
    if (why)
        free(value);
}

/* Returns false unless the line is the name of an option that can stand alone. `offset` is the
 * line's place in the file. */
static bool read_bare_option(struct entry *entry, const char *line, size_t offset)
{
    size_t length = length_before_comment(line, false);
    const struct option_spec *spec = values_find_option(line, length);
    if (!spec || !spec->bare)
        return false;
    entry->spec = spec;
    entry->is_bare = true;
    entry->value_from = entry->value_to = offset + length;
    set_value(entry, spec->name, format("%s", spec->bare));
    return true;
}

/* Returns false unless the line has a key, and '=' or ':' after it. */
static bool read_setting(struct entry *entry, const char *line, size_t offset)
{
    size_t separator = strcspn(line, "=:");
    if (separator >= length_before_comment(line, true))
        return false;
    const char *end;
    g_autofree char *written_key = format("%.*s", (int)separator, line);
    g_autofree char *key = read_value(written_key, false, &end);
    if (!*key)
        return false;
    entry->spec = values_find_option(key, strlen(key));
    if (!entry->spec) {
        entry->kind = ENTRY_WARNING;
        entry->text = format("unknown key '%.80s' is ignored; did you mean %s?", key,
                             option_nearest(key, strlen(key))->name);
        return true;
    }
    const char *start = line + separator + 1 + strspn(line + separator + 1, BLANKS);
    set_value(entry, key, read_value(start, values_is_path(entry->spec), &end));
    entry->value_from = offset + (size_t)(start - line);
    entry->value_to = offset + (size_t)(end - line);
    return true;
}

static void read_line(struct entry *entry, const char *line, size_t offset)
{
    if (*line == '[' ? read_section(entry, line)
                     : read_bare_option(entry, line, offset) || read_setting(entry, line, offset))
        return;
    entry->kind = ENTRY_BROKEN;
    entry->text = format("'%.80s' is neither KEY = VALUE nor [SECTION]", line);
}

/* A section in another encoding would silently fit no game, so a warning follows it. */
static void add_entry(GArray *entries, struct entry entry)
{
    g_array_append_val(entries, entry);
    if (entry.kind != ENTRY_SECTION || g_utf8_validate(entry.section, -1, NULL))
        return;
    entry.kind = ENTRY_WARNING;
    entry.text = format("[%.80s] is not UTF-8, so it may not fit its game; save the file as UTF-8",
                        entry.section);
    g_array_append_val(entries, entry);
}

void profile_parse(struct profile *profile, char *text)
{
    *profile = (struct profile){.text = text, .size = strlen(text)};
    const char *section = "";
    GArray *entries = g_array_new(false, false, sizeof(struct entry));
    size_t at = text_starts_with(text, BOM) ? strlen(BOM) : 0;
    for (int number = 1; at < profile->size; number++) {
        size_t length = strcspn(text + at, "\r\n");
        g_autofree char *line = g_strndup(text + at, length);
        for (char *space = line; (space = strstr(space, NO_BREAK_SPACE));)
            memcpy(space, (char[]){' ', FILLER}, 2);
        size_t indent = strspn(line, BLANKS);
        if (!strchr(";#", line[indent])) {
            struct entry entry = {.line = number, .section = section, .line_end = at + length};
            read_line(&entry, line + indent, at + indent);
            add_entry(entries, entry);
            section = entry.section;
        }
        at += length + (text_starts_with(text + at + length, "\r\n") ? 2 : 1);
    }
    profile->count = entries->len;
    profile->entries = (struct entry *)g_array_free(entries, false);
}

char *profile_load(struct profile *profile, const char *path)
{
    *profile = (struct profile){0};
    if (!path || access(path, R_OK) != 0)
        return !path || errno == ENOENT || errno == ENOTDIR ? NULL
                                                            : format("cannot read %s: %m", path);
    struct stat status = profile_stat(path);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    size_t size;
    if (!S_ISREG(status.st_mode))
        return format("%s is refused: it is not a regular file", path);
    if (status.st_size > PROFILE_SIZE_MAX)
        return format("%s is refused: it is larger than 1 MiB", path);
    if (!g_file_get_contents(path, &text, &size, &error))
        return format("cannot read %s: %s", path, error->message);
    if (strlen(text) < size)
        return format("%s is refused: it holds zero bytes, as UTF-16 does; save it as UTF-8", path);
    profile_parse(profile, g_steal_pointer(&text));
    return NULL;
}

void profile_free(struct profile *profile)
{
    for (size_t i = 0; i < profile->count; i++)
        free(profile->entries[i].text);
    free(profile->entries);
    free(profile->text);
    *profile = (struct profile){0};
}
