#include "cli/settings/profile.h"

#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/settings/values.h"
#include "cli/util/say.h"

/* A no-break space becomes a space and this, which keeps every offset, and is dropped later. */
#define FILLER '\v'
#define BLANKS " \t\v"
#define BOM "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
/* Of a line, as much as any build of inih takes at once. */
#define INIH_LINE 180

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

/* Returns what is between the quotes that `text` starts with, as a new string, and their end. */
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

/* A comment needs a blank before it only in a path, which may hold its characters. */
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

/* `text` without blanks, quotes and comment, as a new string. */
static char *plain(const char *text, bool is_path, const char **end)
{
    char *value = unquote(text, end);
    if (value && length_before_comment(*end, false) == 0)
        return drop_fillers(value);
    free(value);
    *end = text + length_before_comment(text, is_path);
    return drop_fillers(format("%.*s", (int)(*end - text), text));
}

struct names {
    char *section;
    char *key;
};

static int keep_names(void *data, const char *section, const char *key, const char *value)
{
    struct names *names = data;
    const char *end;
    free(names->section);
    free(names->key);
    names->section = plain(section + strspn(section, BLANKS), true, &end);
    names->key = plain(key, false, &end);
    return 1;
}

/* inih cuts long lines, and comments inside quotes. So the value is taken from the line itself. */
static void read_setting(struct entry *entry, const char *key, const char *line, size_t offset)
{
    entry->spec = values_find_option(key, strlen(key));
    if (!entry->spec) {
        entry->kind = ENTRY_UNKNOWN;
        entry->text = format("unknown key '%.80s' is ignored; did you mean %s?", key,
                             option_nearest(key, strlen(key))->name);
        return;
    }
    const char *start =
        line + (entry->is_bare ? length_before_comment(line, false) : strcspn(line, "=:") + 1);
    start += entry->is_bare ? 0 : strspn(start, BLANKS);
    const char *end = start;
    char *value = entry->is_bare ? format("%s", entry->spec->bare)
                                 : plain(start, values_is_path(entry->spec), &end);
    char *why = *value ? values_check(entry->spec, key, value) : NULL;
    entry->kind = why ? ENTRY_BAD : ENTRY_SETTING;
    entry->text = why ? why : value;
    entry->value_from = offset + (size_t)(start - line);
    entry->value_to = offset + (size_t)(end - line);
    if (why)
        free(value);
}

/* inih reads one line at a time, so that every mistake is found and each entry has its place. */
static void read_line(struct entry *entry, const char *line, size_t offset)
{
    struct names names = {0};
    size_t length = length_before_comment(line, false);
    const struct option_spec *alone = values_find_option(line, length);
    entry->is_bare = alone && alone->bare;
    char *input = entry->is_bare ? format("%s=", alone->name)
                                 : format("%.*s%s", INIH_LINE, line, *line == '[' ? "\n=" : "");
    bool is_read = ini_parse_string(input, keep_names, &names) == 0 && names.key;
    if (is_read && *line == '[' && *names.section &&
        length_before_comment(strchr(line, ']') + 1, false) == 0) {
        entry->kind = ENTRY_SECTION;
        entry->section = entry->text = format("%s", names.section);
    } else if (is_read && *line != '[' && *names.key) {
        read_setting(entry, names.key, line, offset);
    } else {
        entry->kind = ENTRY_BROKEN;
        entry->text = format("'%.80s' is neither KEY = VALUE nor [SECTION]", line);
    }
    free(names.section);
    free(names.key);
    free(input);
}

void profile_parse(struct profile *profile, char *text)
{
    *profile = (struct profile){.text = text, .size = strlen(text)};
    const char *section = "";
    size_t room = 0;
    size_t at = text_starts_with(text, BOM) ? strlen(BOM) : 0;
    for (int number = 1; at < profile->size; number++) {
        size_t length = strcspn(text + at, "\r\n");
        char *line = memcpy(allocate(NULL, length + 1, 1), text + at, length);
        line[length] = '\0';
        for (char *space = line; (space = strstr(space, NO_BREAK_SPACE));)
            memcpy(space, (char[]){' ', FILLER}, 2);
        size_t indent = strspn(line, BLANKS);
        if (!strchr(";#", line[indent])) {
            if (profile->count == room)
                profile->entries =
                    allocate(profile->entries, room = 2 * room + 16, sizeof(struct entry));
            struct entry *entry = &profile->entries[profile->count++];
            *entry = (struct entry){.line = number, .section = section, .line_end = at + length};
            read_line(entry, line + indent, at + indent);
            section = entry->section;
        }
        free(line);
        at += length + (text_starts_with(text + at + length, "\r\n") ? 2 : 1);
    }
}

static const char *read_whole(int fd, char *text)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return "it is not a regular file";
    size_t size = 0;
    ssize_t got = 0;
    while (size <= PROFILE_SIZE_MAX &&
           (got = read(fd, text + size, PROFILE_SIZE_MAX + 1 - size)) > 0)
        size += (size_t)got;
    text[size] = '\0';
    if (got < 0)
        return strerror(errno);
    if (size > PROFILE_SIZE_MAX)
        return "it is larger than 1 MiB";
    return strlen(text) < size ? "it holds zero bytes, as UTF-16 does; save it as UTF-8" : NULL;
}

char *profile_load(struct profile *profile, const char *path)
{
    *profile = (struct profile){0};
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (fd < 0)
        return !path || errno == ENOENT || errno == ENOTDIR ? NULL
                                                            : format("cannot read %s: %m", path);
    char *text = allocate(NULL, PROFILE_SIZE_MAX + 2, 1);
    const char *why = read_whole(fd, text);
    close(fd);
    if (why) {
        free(text);
        return format("%s is refused: %s", path, why);
    }
    profile_parse(profile, text);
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
