#include "cli/probe/settings.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/say.h"
#include "core/text.h"

#define HELP                                                                                       \
    "Tell whether an OpenGL game is frame-locked: whether its speed follows the frame rate.\n"     \
    "\n"                                                                                           \
    "Usage:\n"                                                                                     \
    "  tickwarp probe [OPTIONS] [--] GAME [ARGS]   start it several times, and compare\n"          \
    "  tickwarp probe --live [--pid PID]           test a game that runs under tickwarp\n"         \
    "\n"                                                                                           \
    "Options:\n"                                                                                   \
    "  --rates LIST       The frame rates to try; by default 20,30,60,120,240.\n"                  \
    "  --skip SECONDS     Play this much game time first, to reach a later scene.\n"               \
    "  --seconds SECONDS  Compare this much game time; by default 2 or 3. With --live, take\n"     \
    "                     this much real time; by default 5.\n"                                    \
    "  --timeout SECONDS  Give up when no frame comes for this long; by default 20.\n"             \
    "  --expect VERDICT   Exit 1 on any other: frame-locked, time-based, mixed, inconclusive.\n"   \
    "  --html FILE        Also write the evidence as one page.\n"                                  \
    "  --json             Print one JSON object instead of text.\n"                                \
    "  --quiet            Print no warning and no progress bar.\n"                                 \
    "\n"                                                                                           \
    "The exit status is 0 with a verdict, 1 if the game fails or --expect is not met, and 2\n"     \
    "for a bad option. The game runs with your own settings and saves. Do not probe online "       \
    "games.\n"

static bool read_number(double *out, const char *text, double low, double high)
{
    struct ratio number;
    const char *rest = text_read_ratio(text, &number);
    *out = rest ? ratio_value(number) : 0;
    return rest && text_is(rest, "") && *out >= low && *out <= high;
}

static bool add_rate(struct settings *settings, double fps)
{
    int at = 0;
    while (at < settings->rate_count && settings->rates[at] < fps)
        at++;
    if (at < settings->rate_count && settings->rates[at] == fps)
        return true;
    if (settings->rate_count == RATES_MAX)
        return false;
    memmove(&settings->rates[at + 1], &settings->rates[at],
            (size_t)(settings->rate_count++ - at) * sizeof(double));
    settings->rates[at] = fps;
    return true;
}

static bool take_rates(struct settings *settings, const char *text)
{
    char *copy = format("%s", text);
    bool fine = true;
    settings->rate_count = 0;
    for (char *rest = copy, *item; fine && (item = strsep(&rest, ","));) {
        double fps;
        fine = read_number(&fps, item, 1, 1000) && add_rate(settings, fps);
    }
    free(copy);
    return fine;
}

static bool take_skip(struct settings *settings, const char *text)
{
    return read_number(&settings->skip_s, text, 0, 3600);
}

static bool take_seconds(struct settings *settings, const char *text)
{
    return read_number(&settings->seconds, text, 1, 12);
}

static bool take_timeout(struct settings *settings, const char *text)
{
    return read_number(&settings->timeout_s, text, 0.5, 3600);
}

static bool take_expect(struct settings *settings, const char *text)
{
    settings->expects = true;
    for (settings->expected = 0; settings->expected < VERDICT_COUNT; settings->expected++) {
        if (text_is(text, verdict_name(settings->expected)))
            return true;
    }
    return false;
}

static bool take_pid(struct settings *settings, const char *text)
{
    double pid;
    bool fine = read_number(&pid, text, 1, INT32_MAX);
    settings->pid = fine ? (pid_t)pid : 0;
    return fine && settings->pid == pid;
}

/* Checked now, so that minutes of work are not lost to a typing mistake. */
static bool take_html(struct settings *settings, const char *path)
{
    struct stat status;
    settings->html = path;
    if (stat(path, &status) == 0)
        return !S_ISDIR(status.st_mode) && access(path, W_OK) == 0;
    char *copy = format("%s", path);
    bool fine = errno == ENOENT && *text_basename(path) && access(dirname(copy), W_OK | X_OK) == 0;
    free(copy);
    return fine;
}

static bool take_json(struct settings *settings, const char *unused)
{
    return settings->json = true;
}

static bool take_live(struct settings *settings, const char *unused)
{
    return settings->live = true;
}

static bool take_quiet(struct settings *settings, const char *unused)
{
    return settings->quiet = true;
}

static bool take_help(struct settings *settings, const char *unused)
{
    fputs(HELP, stdout);
    exit(EXIT_SUCCESS);
}

static const struct flag {
    const char *name;
    const char *accepts; /* NULL if it has no value */
    bool (*take)(struct settings *settings, const char *value);
} flags[] = {
    {"--rates", "up to 12 rates from 1 to 1000, with commas between: 30,59.94,144", take_rates},
    {"--skip", "seconds, from 0 to 3600", take_skip},
    {"--seconds", "seconds, from 1 to 12", take_seconds},
    {"--timeout", "seconds, from 0.5 to 3600", take_timeout},
    {"--expect", "frame-locked, time-based, mixed or inconclusive", take_expect},
    {"--pid", "the id of a process", take_pid},
    {"--html", "a file that can be written, in a directory that exists", take_html},
    {"--json", NULL, take_json},
    {"--live", NULL, take_live},
    {"--quiet", NULL, take_quiet},
    {"--help", NULL, take_help},
    {"-h", NULL, take_help},
};

static bool take_flag(struct settings *settings, char ***words)
{
    const char *word = *(*words)++;
    size_t length = strcspn(word, "=");
    const struct flag *flag = flags;
    for (size_t i = 1; i < COUNT_OF(flags); i++) {
        if (text_distance(word, length, flags[i].name) < text_distance(word, length, flag->name))
            flag = &flags[i];
    }
    if (!text_same_name(word, length, flag->name)) {
        say("probe has no option '%.*s'; did you mean %s? probe --help lists them all", (int)length,
            word, flag->name);
        return false;
    }
    const char *value = word[length] ? word + length + 1 : NULL;
    if (flag->accepts && !value && **words && !text_starts_with(**words, "--"))
        value = *(*words)++;
    if (!flag->accepts && value)
        say("%s takes no value", flag->name);
    else if (flag->accepts && !value)
        say("%s needs a value: %s", flag->name, flag->accepts);
    else if (flag->take(settings, value))
        return true;
    else
        say("bad value '%.80s' for %s: it takes %s", value, flag->name, flag->accepts);
    return false;
}

bool settings_read(struct settings *settings, char **words)
{
    *settings =
        (struct settings){.rates = {20, 30, 60, 120, 240}, .rate_count = 5, .timeout_s = 20};
    while (*words && **words == '-' && strcmp(*words, "--") != 0) {
        if (!take_flag(settings, &words))
            return false;
    }
    words += *words && strcmp(*words, "--") == 0;
    settings->game = *words ? words : NULL;
    if (settings->live && settings->game)
        say("--live tests a game that is already running, so it takes no game such as '%s'",
            *words);
    else if (settings->live && settings->skip_s > 0)
        say("--skip does not go with --live, which tests the scene that is showing");
    else if (!settings->live && settings->pid)
        say("--pid needs --live");
    else if (!settings->live && !settings->game)
        say("no game to probe. Usage: tickwarp probe [OPTIONS] [--] GAME [ARGS]; --help says more");
    else
        return true;
    return false;
}
