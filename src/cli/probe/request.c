#include "cli/probe/request.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/probe/input_plan.h"
#include "cli/settings/flags.h"
#include "cli/util/args.h"
#include "cli/util/say.h"

#define HELP                                                                                       \
    "Tell whether a game is frame-locked: whether its speed follows the frame rate.\n"             \
    "\n"                                                                                           \
    "Usage:\n"                                                                                     \
    "  tickwarp probe [OPTIONS] [--] GAME [ARGS]   start it several times, and compare\n"          \
    "  tickwarp probe --live [--pid PID]           test a game that runs under tickwarp\n"         \
    "\n"                                                                                           \
    "Options:\n"                                                                                   \
    "  --rates LIST       The frame rates to try; by default 20,30,60,120,240.\n"                  \
    "  --input FILE       Also play this script or recording at each rate, and tell whether\n"     \
    "                     the game's physics are the same. See replay --help.\n"                   \
    "  --skip SECONDS     Play this much game time first, to reach a later scene.\n"               \
    "  --seconds SECONDS  Compare this much game time; by default 2 or 3. With --live, take\n"     \
    "                     this much real time; by default 5.\n"                                    \
    "  --timeout SECONDS  Give up when no frame comes for this long; by default 20.\n"             \
    "  --expect VERDICT   Exit 1 on any other: frame-locked, time-based, mixed, inconclusive.\n"   \
    "                     With --input, it may also be same or differs.\n"                         \
    "  --html FILE        Also write the evidence as one page.\n"                                  \
    "  --save             Write the suggested options into your profile.\n"                        \
    "  --json             Print one JSON object instead of text.\n"                                \
    "  --quiet            Print no warning and no progress bar.\n"                                 \
    "\n"                                                                                           \
    "The exit status is 0 with a verdict, 1 if the game fails or --expect is not met, and 2\n"     \
    "for a bad option. The game runs with your own settings and saves. Do not probe online "       \
    "games.\n"

static bool add_rate(struct probe_request *request, double fps)
{
    int at = 0;
    while (at < request->rate_count && request->rates[at] < fps)
        at++;
    if (at < request->rate_count && request->rates[at] == fps)
        return true;
    if (request->rate_count == RATES_MAX)
        return false;
    memmove(&request->rates[at + 1], &request->rates[at],
            (size_t)(request->rate_count++ - at) * sizeof(double));
    request->rates[at] = fps;
    return true;
}

static bool take_rates(void *field, const char *text)
{
    struct probe_request *request = field;
    g_autofree char *copy = format("%s", text);
    bool fine = true;
    request->rate_count = 0;
    for (char *rest = copy, *item; fine && (item = strsep(&rest, ","));) {
        double fps;
        fine = args_read_number(&fps, item, 1, 1000) && add_rate(request, fps);
    }
    return fine;
}

static bool take_skip(void *field, const char *text)
{
    return args_read_number(field, text, 0, 3600);
}

static bool take_seconds(void *field, const char *text)
{
    return args_read_number(field, text, 1, 12);
}

static bool take_timeout(void *field, const char *text)
{
    return args_read_number(field, text, 0.5, 3600);
}

static bool take_expect(void *field, const char *text)
{
    struct probe_request *request = field;
    for (enum physics_outcome outcome = PHYSICS_SAME; outcome <= PHYSICS_DIFFERS; outcome++) {
        if (text_is(text, physics_name(outcome))) {
            request->expected_physics = outcome;
            return true;
        }
    }
    for (request->expected = 0; request->expected < VERDICT_COUNT; request->expected++) {
        if (text_is(text, verdict_name(request->expected)))
            return true;
    }
    return false;
}

static bool take_path(void *field, const char *text)
{
    *(const char **)field = text;
    return *text;
}

static const struct arg args[] = {
    {"--rates", "up to 12 rates from 1 to 1000, with commas between: 30,59.94,144", take_rates, 0},
    {"--skip", "seconds, from 0 to 3600", take_skip, offsetof(struct probe_request, skip_s)},
    {"--seconds", "seconds, from 1 to 12", take_seconds, offsetof(struct probe_request, seconds)},
    {"--timeout", "seconds, from 0.5 to 3600", take_timeout,
     offsetof(struct probe_request, timeout_s)},
    {"--expect",
     "frame-locked, time-based, mixed or inconclusive; or with --input, same or differs",
     take_expect, 0},
    {"--input", "the path of a script", take_path, offsetof(struct probe_request, input_path)},
    {"--pid", ARG_PID, offsetof(struct probe_request, pid)},
    {"--html", ARG_OUTPUT, offsetof(struct probe_request, html)},
    {"--json", NULL, arg_switch, offsetof(struct probe_request, json)},
    {"--live", NULL, arg_switch, offsetof(struct probe_request, live)},
    {"--save", NULL, arg_switch, offsetof(struct probe_request, save)},
    {"--quiet", NULL, arg_switch, offsetof(struct probe_request, quiet)},
    {0},
};

static bool load_input(struct probe_request *request)
{
    if (!input_script_load(&request->input, request->input_path))
        return false;
    struct input_plan plan = input_plan_make(&request->input, request->skip_s);
    if (plan.from_ns >= plan.to_ns)
        say("%s has no input to compare%s", request->input_path,
            request->skip_s > 0 ? " after the seconds that --skip leaves out" : "");
    else if (plan.to_ns - plan.from_ns > INPUT_PLAN_SECONDS_MAX * NS_PER_S)
        say("the probe compares up to %d s of a script, and %s has %.0f. Leave some out with "
            "--skip "
            "or an end line",
            INPUT_PLAN_SECONDS_MAX, request->input_path, (double)(plan.to_ns - plan.from_ns) / 1e9);
    else
        return true;
    return false;
}

bool probe_request_read(struct probe_request *request, char **words)
{
    *request = (struct probe_request){.rates = {20, 30, 60, 120, 240},
                                      .rate_count = 5,
                                      .timeout_s = 20,
                                      .expected = VERDICT_COUNT};
    words = args_take(&(struct command){"probe", HELP, args}, words, request);
    words = words ? flags_take_assignments(words) : NULL;
    if (!words)
        return false;
    request->game = *words ? words : NULL;
    if (request->live && request->game)
        say("--live tests a game that is already running, so it takes no game such as '%s'",
            *words);
    else if (request->live && request->skip_s > 0)
        say("--skip does not go with --live, which tests the scene that is showing");
    else if (request->live && request->input_path)
        say("--input does not go with --live, since each run must start the game anew");
    else if (request->expected_physics && !request->input_path)
        say("--expect %s needs --input", physics_name(request->expected_physics));
    else if (!request->live && request->pid)
        say("--pid needs --live");
    else if (!request->live && !request->game)
        say("no game to probe. Usage: tickwarp probe [OPTIONS] [--] GAME [ARGS]; --help says more");
    else
        return !request->input_path || load_input(request);
    return false;
}
