#include <math.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/games.h"
#include "cli/steer/remote.h"
#include "cli/util/args.h"
#include "cli/util/json.h"
#include "cli/util/say.h"

static const char help[] = "List your games that are running under tickwarp.\n"
                           "\n"
                           "Usage: tickwarp status [--json] [--pid PID]\n"
                           "\n"
                           "Options:\n"
                           "  --json     Print one JSON object instead of a table.\n"
                           "  --pid PID  Only the game whose launch has this process.\n";

struct status {
    bool json;
    pid_t pid;
};

static void print_json(const struct games *games)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(root, "games");
    for (const struct game *game = games->list; game < games->list + games->count; game++) {
        struct glance glance = remote_glance(game->page);
        cJSON *item = json_append(list);
        json_number(item, "pid", game->pid, 1);
        json_string(item, "name", game->name);
        json_string(item, "api", glance.api);
        json_number(item, "fps", glance.fps, 100);
        json_number(item, "cap", glance.cap, 1e6);
        json_number(item, "speed", glance.speed, 1e6);
        cJSON_AddBoolToObject(item, "paused", glance.is_paused);
        json_number(item, "frames", (double)glance.frames, 1);
        json_string(item, "cap_cause", glance.cap_cause);
        cJSON_AddBoolToObject(item, "logging", glance.is_logging);
    }
    json_print(root, stdout);
}

static void print_row(const struct game *game)
{
    struct glance glance = remote_glance(game->page);
    char fps[32] = "-";
    char cap[32] = "off";
    if (!isnan(glance.fps))
        snprintf(fps, sizeof(fps), "%.1f", glance.fps);
    if (glance.cap > 0)
        snprintf(cap, sizeof(cap), "%.5g", glance.cap);
    printf("%7d  %-6s %8s %7s %6.3g %9llu  %s", (int)game->pid, glance.api, fps, cap, glance.speed,
           (unsigned long long)glance.frames, game->name);
    const char *states[] = {glance.is_paused ? "paused" : NULL, glance.cap_cause,
                            glance.is_logging ? "logging" : NULL};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (states[i])
            printf(" (%s)", states[i]);
    }
    putchar('\n');
}

int status_main(char **words)
{
    static const struct arg args[] = {{"--json", NULL, arg_switch, offsetof(struct status, json)},
                                      {"--pid", ARG_PID, offsetof(struct status, pid)},
                                      {0}};
    static struct games games;
    struct status status = {0};
    words = args_gather(&(struct command){"status", help, args}, words, &status);
    if (words && *words)
        say("status takes options only, and '%s' is none", *words);
    if (!words || *words)
        return EXIT_USAGE;
    games_find(&games, status.pid);
    games_say_refused(&games);
    if (status.json)
        print_json(&games);
    else if (games.count == 0)
        puts("No game is drawing under tickwarp.");
    else
        puts("    PID  API         FPS     CAP  SPEED    FRAMES  NAME");
    for (int i = 0; i < games.count && !status.json; i++)
        print_row(&games.list[i]);
    return say_flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}
