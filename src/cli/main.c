#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/child.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/help.h"
#include "cli/launch.h"
#include "cli/probe/rebirth.h"
#include "cli/summary.h"
#include "cli/util/say.h"
#include "config.h"
#include "ipc/film_file.h"

/* Returns the game's words, or NULL after a complaint. */
static char **take_options(char **words)
{
    static const char *const own_flags[] = {"help", "version", NULL};
    for (bool has_rate = false; *words;) {
        if (strcmp(*words, "--") == 0)
            return words + 1;
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) {
            help_print();
            exit(EXIT_SUCCESS);
        }
        if (strcmp(*words, "--version") == 0) {
            puts("tickwarp " TICKWARP_VERSION);
            exit(EXIT_SUCCESS);
        }
        if (!has_rate && flags_is_rate(*words)) {
            has_rate = true;
            if (!flags_set("fps", *words++))
                return NULL;
        } else if (**words != '-') {
            if (commands_find(*words))
                exit(commands_find(*words)(words + 1));
            break;
        } else if (!flags_take(&words, own_flags)) {
            return NULL;
        }
    }
    return words;
}

int main(int argc, char **argv)
{
    static struct follower follower;
    static struct launch launch;
    if (argc > 0 && strcmp(argv[0], FILM_RESTART_NAME) == 0)
        rebirth_main();
    follower_forget_outer();
    char **game = take_options(argv + (argc > 0));
    if (!game || !flags_collect(&launch.options))
        return EXIT_USAGE;
    if (!*game) {
        say("no game to run. Usage: tickwarp [OPTIONS] [--] GAME [ARGS]; --help says more");
        return EXIT_USAGE;
    }
    launch.follower = launch.options.disable ? NULL : &follower;
    if (launch.follower && !follower_begin(&follower, game, &launch.options))
        return EXIT_USAGE;
    int failure = launch_start(&launch, game, -1);
    if (failure)
        return failure;
    int status = launch_wait(&launch);
    summary_say(&launch, status);
    child_exit_like(status);
}
