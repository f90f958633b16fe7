#include "cli/flags.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/program.h"
#include "cli/say.h"
#include "os/file.h"

static bool accepts(const struct option_spec *spec, const char *value)
{
    return spec->parse(&(struct options)OPTIONS_DEFAULT, value);
}

static bool set(const struct option_spec *spec, const char *value)
{
    if (accepts(spec, value))
        return setenv(spec->variable, value, 1) == 0;
    char why[256];
    char *flag = format("--%s", spec->name);
    option_explain(spec, flag, value, why, sizeof(why));
    say("%s", why);
    free(flag);
    return false;
}

bool flags_set(const char *name, const char *value)
{
    return set(option_find(name, strlen(name)), value);
}

static void complain_unknown(const char *word, const char *const *own_flags)
{
    const char *name = word + strspn(word, "-");
    size_t length = strcspn(name, "=");
    const char *nearest = option_nearest(name, length)->name;
    for (; *own_flags; own_flags++) {
        if (text_distance(name, length, *own_flags) < text_distance(name, length, nearest))
            nearest = *own_flags;
    }
    say("unknown option '%.*s'; did you mean --%s? --help lists them all", (int)strcspn(word, "="),
        word, nearest);
}

static bool is_program(const char *word)
{
    char *path = program_find(word);
    bool found = path;
    free(path);
    return found;
}

bool flags_is_command(const char *word)
{
    static const char *const commands[] = {"demo", "probe",  "ctl",   "status",
                                           "top",  "report", "doctor"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i]) == 0)
            return true;
    }
    return false;
}

/* After a flag that can stand alone comes either its value or the game. */
static bool is_meant_as_value(const struct option_spec *spec, char *const *words)
{
    if (!words[0] || words[0][0] == '-')
        return false;
    if (accepts(spec, words[0]))
        return words[1] || !is_program(words[0]);
    if (!words[1] || strchr(words[0], '/') || flags_is_rate(words[0]) || is_program(words[0]) ||
        flags_is_command(words[0]))
        return false;
    const char *then = words[1];
    if (strncmp(then, "--", 2) == 0)
        return !then[2] || option_find(then + 2, strcspn(then + 2, "="));
    return is_program(then);
}

bool flags_take(char ***words, const char *const *own_flags)
{
    const char *word = *(*words)++;
    size_t length = strcspn(word, "=");
    const struct option_spec *spec =
        strncmp(word, "--", 2) == 0 ? option_find(word + 2, length - 2) : NULL;
    if (!spec) {
        complain_unknown(word, own_flags);
        return false;
    }
    if (word[length] == '=')
        return set(spec, word + length + 1);
    if (spec->bare && !is_meant_as_value(spec, *words))
        return set(spec, spec->bare);
    if (!**words || text_starts_with(**words, "--")) {
        say("--%s needs a value: %s", spec->name, spec->accepts);
        return false;
    }
    return set(spec, *(*words)++);
}

bool flags_is_rate(const char *word)
{
    return word[0] >= '0' && word[0] <= '9' && word[strspn(word, "0123456789.,/:")] == '\0';
}

/* Returns 0, or the error that creating the log would meet. */
static int check_log_place(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno != ENOENT || !*text_basename(path))
            return errno;
    } else if (!S_ISREG(status.st_mode) || status.st_size == 0 ||
               file_descriptor_named(path) >= 0) {
        return access(path, W_OK) == 0 ? 0 : errno;
    }
    char *copy = format("%s", path);
    int error = access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
    free(copy);
    return error;
}

/* The path becomes absolute, because a launch script may change directory. */
static bool settle_log(struct options *options)
{
    const struct option_spec *spec = option_find("log", strlen("log"));
    int error = check_log_place(options->log);
    if (error) {
        say("bad value '%s' for --log: %s; log takes %s", options->log, strerror(error),
            spec->accepts);
        return false;
    }
    char *directory = options->log[0] == '/' ? NULL : getcwd(NULL, 0);
    if (!directory)
        return true;
    char *path = strcmp(options->log, ".") == 0 ? format("%s", directory)
                                                : format("%s/%s", directory, options->log);
    bool fine = set(spec, path);
    options->log = getenv(spec->variable);
    free(path);
    free(directory);
    return fine;
}

bool flags_collect(struct options *options)
{
    bool fine = true;
    *options = (struct options)OPTIONS_DEFAULT;
    for (char **entry = environ; *entry; entry++) {
        char why[256];
        enum variable_result result = options_apply_variable(options, *entry, why, sizeof(why));
        if (result != VARIABLE_FINE)
            say("%s", why);
        fine &= result != VARIABLE_BAD;
    }
    return fine && (!options->log || options->disable || settle_log(options));
}
