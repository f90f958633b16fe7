#include <math.h>
#include <stdlib.h>

#include "cli/control/game_status.h"
#include "cli/control/games.h"
#include "cli/util/args.h"
#include "cli/util/json.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"

static const char help[] = "List your games that are running under tickwarp.\n"
                           "\n"
                           "Usage: tickwarp status [--json] [--pid PID]\n"
                           "\n"
                           "Options:\n"
                           "  --json     Print one JSON object instead of a table.\n"
                           "  --pid PID  Only the game whose launch has this process.\n";

struct status_request {
    bool json;
    pid_t pid;
};

static void print_json(const struct games *games)
{
    cJSON *root = json_begin();
    cJSON *list = cJSON_AddArrayToObject(root, "games");
    for (const struct game *game = games->list; game < games->list + games->count; game++) {
        struct game_status status = game_status_read(game->page);
        cJSON *item = json_append(list);
        json_number(item, "pid", game->pid, 1);
        json_string(item, "name", game->name);
        json_string(item, "api", status.api);
        json_number(item, "fps", status.fps, 100);
        json_number(item, "cap", status.cap, 1e6);
        json_number(item, "speed", status.speed, 1e6);
        cJSON_AddBoolToObject(item, "paused", status.is_paused);
        json_number(item, "frames", (double)status.frames, 1);
        json_string(item, "cap_cause", status.cap_cause);
        cJSON_AddBoolToObject(item, "logging", status.is_logging);
        json_number(item, "simulation_thread",
                    status.simulation_thread ? (double)status.simulation_thread : NAN, 1);
        cJSON_AddBoolToObject(item, "threaded", status.simulates_apart);
        json_string(item, "uncap_method", status.uncap_method);
        cJSON_AddBoolToObject(item, "paced_by_sound", status.is_sound_paced);
    }
    json_print(root, stdout);
}

static void print_row(const struct game *game)
{
    struct game_status status = game_status_read(game->page);
    char fps[32] = "-";
    char cap[32] = "off";
    if (!isnan(status.fps))
        snprintf(fps, sizeof(fps), "%.1f", status.fps);
    if (status.cap > 0)
        snprintf(cap, sizeof(cap), "%.5g", status.cap);
    printf("%7d  %-6s %8s %7s %6.3g %9llu  %s", (int)game->pid, status.api, fps, cap, status.speed,
           (unsigned long long)status.frames, game->name);
    const char *states[] = {status.is_paused ? "paused" : NULL, status.cap_cause,
                            status.is_logging ? "logging" : NULL,
                            status.is_sound_paced ? "paced by its sound: see --audio" : NULL};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (states[i])
            printf(" (%s)", states[i]);
    }
    if (status.simulates_apart || status.uncap_method)
        printf(" (thread %d simulates%s)", (int)status.simulation_thread,
               status.simulates_apart ? "" : " and presents");
    if (status.uncap_method)
        printf(" (uncapped by %s)", status.uncap_method);
    putchar('\n');
}

int status_main(char **words)
{
    static const struct arg args[] = {
        {"--json", NULL, arg_switch, offsetof(struct status_request, json)},
        {"--pid", ARG_PID, offsetof(struct status_request, pid)},
        {0}};
    static struct games games;
    struct status_request request = {0};
    if (!args_take_all(&(struct command){"status", help, args}, words, &request))
        return EXIT_USAGE;
    games_find(&games, request.pid);
    games_say_refused(&games);
    if (request.json)
        print_json(&games);
    else if (games.count == 0)
        puts("No game is drawing under tickwarp.");
    else
        puts("    PID  API         FPS     CAP  SPEED    FRAMES  NAME");
    for (int i = 0; i < games.count && !request.json; i++)
        print_row(&games.list[i]);
    return say_flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}
