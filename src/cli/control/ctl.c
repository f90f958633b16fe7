#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/control/changes_apply.h"
#include "cli/control/game_status.h"
#include "cli/control/live_options.h"
#include "cli/util/args.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"
#include "ipc/page_steering.h"
#include "ipc/pause.h"

#define FRAME_TIMEOUT_NS NS_PER_S
#define POLL_US 1000

static const char help[] =
    "Change a game that is running under tickwarp.\n"
    "\n"
    "Usage: tickwarp ctl [--pid PID] CHANGE...\n"
    "\n"
    "Changes:\n"
    "  NAME=VALUE         Any option that tickwarp --help lists: fps=30 speed=0.5 log=run.csv.\n"
    "                     Also log=off; and for rates and the speed, +10, -10, x2 and /2.\n"
    "                     --fps 30, fps 30 and 30 all mean fps=30, and speed=2x means speed=2.\n"
    "  pause, resume      Frames and game time both stand still. toggle does one or the other.\n"
    "                     unpause and continue mean resume.\n"
    "  step [FRAMES]      Show one more frame, or this many, and pause.\n"
    "  reset[=NAME]       Go back to the options of the launch, and resume; or only to that one.\n"
    "  faster, slower     Move the speed by a notch of speed-list.\n"
    "  toggle-speed[=N]   Switch between this speed, by default 0.5, and 1.\n"
    "  higher, lower      Move the cap by a notch.\n"
    "  cycle[=RATES]      Go to the next cap of these; by default " FPS_LIST_DEFAULT ".\n"
    "  toggle-log[=PATH]  Start a log, by default in this directory; or stop it.\n"
    "\n"
    "Options:\n"
    "  --pid PID          Which game, if there are several: its pid, or its launcher's.\n"
    "\n"
    "It returns when the game has done as asked. The exit status is 2 for a bad word, and 1 if\n"
    "there is not exactly one game or it cannot be changed so. Nothing is changed in either "
    "case.\n";

struct ctl {
    pid_t pid;
    struct game game;
    struct changes changes;
    uint32_t serial;
    bool pauses;
    bool ends_log;
};

static bool is_done(const struct ctl *ctl)
{
    const struct pause *pause = page_pause(ctl->game.page);
    struct readings readings = page_readings(ctl->game.page);
    if ((int32_t)(readings.applied_serial - ctl->serial) < 0)
        return false;
    if (ctl->ends_log && readings.is_logging && readings.applied_serial == ctl->serial)
        return false;
    return !ctl->pauses || pause_is_on(pause) == pause_is_confirmed(pause, clock_now());
}

/* Waits until the game has done as asked. It gives up after a second in which the game takes no
 * step. */
static void await(const struct ctl *ctl)
{
    const struct pause *pause = page_pause(ctl->game.page);
    uint32_t steps_left = pause_steps_left(pause);
    int64_t give_up_ns = clock_now().ns + FRAME_TIMEOUT_NS;
    for (; !is_done(ctl) && kill(ctl->game.pid, 0) == 0; usleep(POLL_US)) {
        if (pause_steps_left(pause) < steps_left) {
            double cap = game_status_read(ctl->game.page).cap;
            give_up_ns = clock_now().ns + FRAME_TIMEOUT_NS + (int64_t)(cap ? NS_PER_S / cap : 0);
        }
        steps_left = pause_steps_left(pause);
        if (clock_now().ns > give_up_ns) {
            say("%s has not drawn for a second; it will do this at its next frame", ctl->game.name);
            return;
        }
    }
}

static void inspect_changes(struct ctl *ctl)
{
    struct live_options live;
    live_options_read(&live, ctl->game.page);
    const char *open_log = live.options.log ? live.options.log : "";
    for (const struct change *change = ctl->changes.list;
         change < ctl->changes.list + ctl->changes.count; change++) {
        struct stat status;
        ctl->pauses |= change->verb >= VERB_PAUSE && change->verb <= VERB_RESET;
        if (change->verb == VERB_SET && change->spec == &option_specs[OPTION_LOG] &&
            strcmp(change->value, open_log) != 0 && stat(change->value, &status) == 0 &&
            S_ISREG(status.st_mode) && status.st_size > 0)
            say("%s exists, so a new log gets a suffix", change->value);
    }
}

static void inspect_outcome(struct ctl *ctl)
{
    struct live_options live;
    live_options_read(&live, ctl->game.page);
    const char *log = overrides_get(&live.overrides, AUTHOR_COMMAND, &option_specs[OPTION_LOG]);
    ctl->ends_log = log && !*log;
    for (int i = 0; i < ctl->changes.count; i++) {
        if (ctl->changes.list[i].spec == &option_specs[OPTION_FPS] &&
            live_options_cap(&live) != &option_specs[OPTION_FPS])
            say("the machine is on battery, so battery-fps applies instead of fps");
    }
}

int ctl_main(char **words)
{
    static const struct arg args[] = {{"--pid", ARG_PID, offsetof(struct ctl, pid)}, {0}};
    static struct ctl ctl;
    words = args_gather_known(&(struct command){"ctl", help, args}, words, &ctl);
    if (words && !*words)
        say("nothing to change. Usage: tickwarp ctl [--pid PID] fps=30 speed=0.5; --help says "
            "more");
    if (!words || !*words)
        return EXIT_USAGE;
    if (say_complaint(changes_parse(&ctl.changes, words)))
        return EXIT_USAGE;
    if (!games_pick(&ctl.game, ctl.pid))
        return EXIT_FAILURE;
    inspect_changes(&ctl);
    if (say_complaint(changes_apply(&ctl.game, &ctl.changes, &ctl.serial)))
        return EXIT_FAILURE;
    inspect_outcome(&ctl);
    await(&ctl);
    return EXIT_SUCCESS;
}
