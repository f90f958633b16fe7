#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/steer/obey.h"
#include "cli/steer/remote.h"
#include "cli/util/args.h"
#include "cli/util/say.h"
#include "ipc/page_steering.h"
#include "ipc/pause.h"

#define PATIENCE_NS NS_PER_S
#define POLL_US 1000

static const char help[] =
    "Change a game that is running under tickwarp.\n"
    "\n"
    "Usage: tickwarp ctl [--pid PID] CHANGE...\n"
    "\n"
    "Changes:\n"
    "  NAME=VALUE         Any option that tickwarp --help lists: fps=30 speed=0.5 log=run.csv.\n"
    "                     Also log=off; and for rates and the speed, +10, -10, x2 and /2.\n"
    "  pause, resume      Frames and game time both stand still. toggle does one or the other.\n"
    "  step [FRAMES]      Show one more frame, or this many, and pause.\n"
    "  reset[=NAME]       Go back to the options of the launch, and resume; or only to that one.\n"
    "  faster, slower     Move the speed by a notch.\n"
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
    struct orders orders;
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

/* For as long as the game makes progress with its steps, and a little more. */
static void await(const struct ctl *ctl)
{
    const struct pause *pause = page_pause(ctl->game.page);
    uint32_t steps_left = pause_steps_left(pause);
    int64_t give_up_ns = clock_now().ns + PATIENCE_NS;
    for (; !is_done(ctl) && kill(ctl->game.pid, 0) == 0; usleep(POLL_US)) {
        if (pause_steps_left(pause) < steps_left) {
            double cap = remote_glance(ctl->game.page).cap;
            give_up_ns = clock_now().ns + PATIENCE_NS + (int64_t)(cap ? NS_PER_S / cap : 0);
        }
        steps_left = pause_steps_left(pause);
        if (clock_now().ns > give_up_ns) {
            say("%s has not drawn for a second; it will do this at its next frame", ctl->game.name);
            return;
        }
    }
}

static void note_orders(struct ctl *ctl)
{
    struct remote remote;
    remote_read(&remote, ctl->game.page);
    const char *open_log = remote.options.log ? remote.options.log : "";
    for (const struct order *order = ctl->orders.list; order < ctl->orders.list + ctl->orders.count;
         order++) {
        struct stat status;
        ctl->pauses |= order->verb >= VERB_PAUSE && order->verb <= VERB_RESET;
        if (order->verb == VERB_SET && order->spec == option_named("log") &&
            strcmp(order->value, open_log) != 0 && stat(order->value, &status) == 0 &&
            S_ISREG(status.st_mode) && status.st_size > 0)
            say("%s exists, so a new log gets a suffix", order->value);
    }
}

static void remark(struct ctl *ctl)
{
    struct remote remote;
    remote_read(&remote, ctl->game.page);
    const char *log = overrides_get(&remote.overrides, AUTHOR_COMMAND, option_named("log"));
    ctl->ends_log = log && !*log;
    for (int i = 0; i < ctl->orders.count; i++) {
        if (ctl->orders.list[i].spec == option_named("fps") &&
            remote_cap_option(&remote) != option_named("fps"))
            say("the machine is on battery, so battery-fps applies instead of fps");
    }
}

int ctl_main(char **words)
{
    static const struct arg args[] = {{"--pid", ARG_PID, offsetof(struct ctl, pid)}, {0}};
    static struct ctl ctl;
    words = args_gather(&(struct command){"ctl", help, args}, words, &ctl);
    if (words && !*words)
        say("nothing to change. Usage: tickwarp ctl [--pid PID] fps=30 speed=0.5; --help says "
            "more");
    if (!words || !*words)
        return EXIT_USAGE;
    if (say_complaint(orders_parse(&ctl.orders, words)))
        return EXIT_USAGE;
    if (!games_pick(&ctl.game, ctl.pid))
        return EXIT_FAILURE;
    note_orders(&ctl);
    if (say_complaint(obey(&ctl.game, &ctl.orders, &ctl.serial)))
        return EXIT_FAILURE;
    remark(&ctl);
    await(&ctl);
    return EXIT_SUCCESS;
}
