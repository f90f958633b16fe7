#include "cli/launch/launch.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/launch/child.h"
#include "cli/launch/preload.h"
#include "cli/launch/translation.h"
#include "cli/launch/watch.h"
#include "cli/util/say.h"
#include "config.h"
#include "ipc/layer.h"
#include "ipc/page_launch.h"
#include "ipc/page_steering.h"

/* The launcher has already warned of unknown variables. This keeps the shim from repeating that. */
static void mention_unknown_variables(struct page *page)
{
    for (char **entry = environ; *entry; entry++) {
        char why[OPTION_WHY_MAX];
        struct options scratch = OPTIONS_DEFAULT;
        if (options_apply_variable(&scratch, *entry, why, sizeof(why)) == VARIABLE_UNKNOWN)
            page_first_mention(page, why);
    }
}

static void share_page(struct launch *launch)
{
    const char *outer_name = getenv(PAGE_VARIABLE);
    struct page *outer = outer_name ? page_open(outer_name) : NULL;
    if (outer)
        page_note_relaunch(outer);
    unsetenv(PAGE_VARIABLE);

    shm_sweep();
    launch->page = page_create(launch->page_name, launch->options.speed);
    if (!launch->page) {
        say("cannot create a page in /dev/shm (%m): there will be no summary, and each process "
            "keeps its own time");
        return;
    }
    page_set_has_launcher(launch->page, true);
    if (launch->game_profile)
        page_note_names(launch->page, game_names_program(&launch->game_profile->names),
                        launch->game_profile->names.app_id);
    watch_prepare(launch->page, launch->page_name, &launch->options, launch->game_profile);
    mention_unknown_variables(launch->page);
    setenv(PAGE_VARIABLE, launch->page_name, 1);
}

/* The shim would enable the layer too, but it would have to reallocate the game's environment. */
static void enable_layer(void)
{
    static char dirs[LAYER_ENTRY_MAX];
    static char path[LAYER_ENTRY_MAX];
    g_autofree char *shim = preload_locate(SHIM_FILE, TICKWARP_BINDIR_TO_LIBDIR);
    setenv(LAYER_ENABLE, "1", 0);
    char home[PATH_MAX];
    if (!shim || !layer_find_home(shim, home))
        return;
    if (layer_extend_dirs(home, getenv(LAYER_DIRS), dirs, sizeof(dirs)))
        setenv(LAYER_DIRS, dirs + sizeof(LAYER_DIRS), 1);
    if (layer_extend_path(home, g_getenv, path, sizeof(path)))
        putenv(path);
}

/* Processes that are left running keep the page, so that they can still be steered. */
void launch_finish(struct launch *launch)
{
    watch_stop();
    child_resume_on_quit(NULL);
    if (launch->page) {
        page_set_has_launcher(launch->page, false);
        page_set_background_until(launch->page, (struct real_time){0});
        launch->left_running = page_leave(launch->page, launch->page_name, PAGE_KEEP_ALL);
    }
    if (!launch->left_running)
        preload_clean_up();
}

bool launch_prepare(struct launch *launch, char *const *words)
{
    launch->program = words[0];
    launch->page = NULL;
    launch->left_running = false;
    if (!launch->options.disable) {
        if (!preload_add(SHIM_FILE))
            return false;
        share_page(launch);
        enable_layer();
        translation_configure(&launch->options, words);
        if (launch->options.verbose)
            say("running %s with LD_PRELOAD=%s", words[0], getenv("LD_PRELOAD"));
    }
    return true;
}

int launch_run(struct launch *launch, char *const *words, int output)
{
    child_resume_on_quit(launch->page ? page_pause(launch->page) : NULL);
    int failure = child_start(words, output);
    if (failure)
        launch_finish(launch);
    else if (launch->page)
        watch_start();
    return failure;
}

int launch_start(struct launch *launch, char *const *words, int output)
{
    return launch_prepare(launch, words) ? launch_run(launch, words, output) : EXIT_NOT_RUNNABLE;
}

int launch_wait(struct launch *launch)
{
    int status = child_wait();
    launch_finish(launch);
    return status;
}
