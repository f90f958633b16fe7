#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/launch/launch.h"
#include "cli/launch/summary.h"
#include "cli/runner/restart.h"
#include "cli/settings/flags.h"
#include "cli/util/say.h"
#include "cli/util/subcommands.h"
#include "config.h"
#include "ipc/film_file.h"

typedef int subcommand_main(char **words);

static const struct {
    const char *name;
    subcommand_main *run;
} subcommands[] = {
    {"ctl", ctl_main},       {"demo", demo_main},     {"doctor", doctor_main},
    {"probe", probe_main},   {"record", record_main}, {"replay", replay_main},
    {"report", report_main}, {"status", status_main}, {"top", top_main},
};

static subcommand_main *find_subcommand(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(word, subcommands[i].name) == 0)
            return subcommands[i].run;
    }
    return NULL;
}

static bool is_subcommand(const char *word)
{
    return find_subcommand(word) != NULL;
}

/* Takes the launcher's flags, and runs a subcommand if one follows them. Returns the game's words,
 * or NULL after saying what is wrong. */
static char **take_options(char **words)
{
    for (bool has_rate = false; words && *words;) {
        if (strcmp(*words, "--") == 0)
            return flags_take_assignments(words + 1);
        if (strcmp(*words, "--version") == 0) {
            puts("tickwarp " TICKWARP_VERSION);
            exit(EXIT_SUCCESS);
        }
        if (!has_rate && flags_is_rate(*words)) {
            has_rate = true;
            if (!flags_take(&words, "version", is_subcommand))
                return NULL;
        } else if (flags_is_assignment(*words)) {
            words = flags_take_assignments(words);
        } else if (**words != '-') {
            if (is_subcommand(*words))
                exit(find_subcommand(*words)(words + 1));
            break;
        } else if (!flags_take(&words, "version", is_subcommand)) {
            return NULL;
        }
    }
    return words;
}

int main(int argc, char **argv)
{
    static struct game_profile game_profile;
    static struct launch launch;
    if (argc > 0 && strcmp(argv[0], FILM_RESTART_NAME) == 0)
        restart_main();
    game_profile_forget_outer();
    char **game = take_options(argv + (argc > 0));
    if (!game || !flags_collect(&launch.options))
        return EXIT_USAGE;
    if (!*game) {
        say("no game to run. Usage: tickwarp [OPTIONS] [--] GAME [ARGS]; --help says more");
        return EXIT_USAGE;
    }
    launch.game_profile = launch.options.disable ? NULL : &game_profile;
    if (launch.game_profile && !game_profile_apply(&game_profile, game, &launch.options))
        return EXIT_USAGE;
    int failure = launch_start(&launch, game, -1);
    if (failure)
        return failure;
    int status = launch_wait(&launch);
    summary_say(&launch, status);
    exit_like(status);
}
