#include "cli/util/args.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/util/say.h"

const char *args_nearer(const char *word, size_t length, const char *name, const char *other)
{
    return text_distance(word, length, other) < text_distance(word, length, name) ? other : name;
}

static const struct arg *find(const struct command *command, const char *word)
{
    size_t length = strcspn(word, "=");
    const char *nearest = "--help";
    for (const struct arg *arg = command->args; arg->name; arg++) {
        if (text_same_name(word, length, arg->name))
            return arg;
        nearest = args_nearer(word, length, arg->name, nearest);
    }
    say("%s has no option '%.*s'; did you mean %s? %s --help lists them all", command->name,
        (int)length, word, nearest, command->name);
    return NULL;
}

bool args_is_help(const char *word)
{
    return text_is(word, "--help") || text_is(word, "-h");
}

static bool take_one(const struct command *command, char ***words, void *settings)
{
    const char *word = *(*words)++;
    if (args_is_help(word)) {
        fputs(command->help, stdout);
        exit(EXIT_SUCCESS);
    }
    const struct arg *arg = find(command, word);
    if (!arg)
        return false;
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
    if (arg->accepts && !value && **words && !text_starts_with(**words, "--"))
        value = *(*words)++;
    if (!arg->accepts && value)
        say("%s takes no value", arg->name);
    else if (arg->accepts && !value)
        say("%s needs a value: %s", arg->name, arg->accepts);
    else if (arg->take((char *)settings + arg->offset, value))
        return true;
    else
        say("bad value '%.80s' for %s: it takes %s", value, arg->name, arg->accepts);
    return false;
}

char **args_take(const struct command *command, char **words, void *settings)
{
    while (*words && **words == '-' && strcmp(*words, "--") != 0) {
        if (!take_one(command, &words, settings))
            return NULL;
    }
    return words + (*words && strcmp(*words, "--") == 0);
}

/* A flag that is one typing mistake away counts too, so that the user hears of the right one. */
static bool is_own_flag(const struct command *command, const char *word)
{
    for (const struct arg *arg = command->args; arg->name; arg++) {
        if (text_distance(word, strcspn(word, "="), arg->name) <= 1)
            return true;
    }
    return args_is_help(word);
}

static char **gather(const struct command *command, char **words, void *settings,
                     bool keeps_unknown)
{
    char **first = words;
    char **kept = words;
    for (bool takes_flags = true; *words;) {
        if (takes_flags && strcmp(*words, "--") == 0) {
            takes_flags = false;
            words++;
        } else if (!takes_flags || **words != '-' || !(*words)[1] ||
                   (keeps_unknown && !is_own_flag(command, *words))) {
            *kept++ = *words++;
        } else if (!take_one(command, &words, settings)) {
            return NULL;
        }
    }
    *kept = NULL;
    return first;
}

char **args_gather(const struct command *command, char **words, void *settings)
{
    return gather(command, words, settings, false);
}

char **args_gather_known(const struct command *command, char **words, void *settings)
{
    return gather(command, words, settings, true);
}

bool args_take_all(const struct command *command, char **words, void *settings)
{
    words = args_gather(command, words, settings);
    if (words && *words)
        say("%s takes options only, and '%s' is none", command->name, *words);
    return words && !*words;
}

bool args_read_number(double *out, const char *text, double low, double high)
{
    struct ratio number;
    const char *rest = text_read_ratio(text, &number);
    *out = rest ? ratio_value(number) : 0;
    return rest && text_is(rest, "") && *out >= low && *out <= high;
}

bool arg_switch(void *field, const char *unused)
{
    return *(bool *)field = true;
}

bool arg_pid(void *field, const char *text)
{
    double pid;
    bool fine = args_read_number(&pid, text, 1, INT32_MAX);
    *(pid_t *)field = fine ? (pid_t)pid : 0;
    return fine && *(pid_t *)field == pid;
}

/* The path is checked at once, so that minutes of work are not lost to a typing mistake. */
bool arg_output(void *field, const char *path)
{
    struct stat status;
    *(const char **)field = path;
    if (stat(path, &status) == 0)
        return !S_ISDIR(status.st_mode) && access(path, W_OK) == 0;
    g_autofree char *copy = format("%s", path);
    return errno == ENOENT && *text_basename(path) && access(dirname(copy), W_OK | X_OK) == 0;
}
