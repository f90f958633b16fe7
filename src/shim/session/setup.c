#include "shim/session/setup.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/power.h"
#include "ipc/page_launch.h"

#include "ipc/page_steering.h"
#include "options/variables.h"
#include "shim/host/environment.h"
#include "shim/host/identity.h"
#include "shim/host/next.h"
#include "shim/session/message.h"
#include "time/bend.h"

static char log_path[2 * PATH_MAX];
static bool made_page_at_start;
/* This process made the page or has drawn, so it may be the last to use it and must clean up. */
static _Atomic pid_t page_keeper;

/* Returns whether any variable is bad or unknown. */
static bool read_variables(struct options *options, bool complain)
{
    bool faulty = false;
    for (char **entry = environ; entry && *entry; entry++) {
        char why[OPTION_WHY_MAX];
        enum variable_result result = options_apply_variable(options, *entry, why, sizeof(why));
        faulty |= result != VARIABLE_FINE;
        if (complain && result != VARIABLE_FINE)
            message(MESSAGE_ERROR, "%s%s", why, result == VARIABLE_BAD ? "; ignoring it" : "");
    }
    return faulty;
}

/* The game may change its directory, or overwrite its environment, before its first frame. */
static const char *keep_log_path(const char *path)
{
    size_t length = 0;
    if (path[0] != '/' && getcwd(log_path, PATH_MAX)) {
        length = strlen(log_path);
        log_path[length++] = '/';
    }
    snprintf(log_path + length, sizeof(log_path) - length, "%s", path);
    return log_path;
}

static bool has_shared_page(void)
{
    return session.page != &page_private;
}

static bool inherit_page(void)
{
    const char *name = environment_get(PAGE_VARIABLE);
    if (!name)
        return false;
    snprintf(session.page_name, sizeof(session.page_name), "%s", name);
    struct page *page = page_open(session.page_name);
    if (!page)
        return false;
    page_keeper = page_owner(page);
    session.page = page;
    return true;
}

static bool create_page(void)
{
    struct page *page = page_create(session.page_name, session.options.speed);
    if (!page) {
        message(MESSAGE_DETAIL, "no shared page in /dev/shm (%m): this process keeps its own time");
        return false;
    }
    page_take_over_private(page);
    page_keeper = page_owner(page);
    session.page = page;
    return true;
}

/* A script inside the launch may ask for another speed. That does not change the other processes'
 * time. */
static void choose_timeline(void)
{
    if (has_shared_page() && page_start_speed(session.page) == session.options.speed &&
        next_is_preloaded())
        session.timeline = page_timeline(session.page);
    else
        bend_to_speed(&session_own_timeline, session.options.speed);
}

/* Applies `only` and `except`. A process that is left out still hands the page on to
 * its children. */
static void apply_choice(void)
{
    bool is_chosen = identity_is_chosen(&session.options);
    /* Wine's processes compare deadlines with each other, so all of them follow the
     * launch's time. */
    if (is_chosen || identity_is_wine())
        choose_timeline();
    /* Bending the timeline now makes waits and timers from before the first frame follow it too. */
    if (is_chosen && options_drive_clock(&session.options)) {
        bend_timeline(session.timeline);
        session.watches_threads = true;
    }
    page_note_process(session.page, is_chosen);
    if (!is_chosen)
        session_leave_alone(&session.options);
}

void session_leave_alone(struct options *options)
{
    bool verbose = options->verbose;
    *options = (struct options)OPTIONS_DEFAULT;
    options->verbose = verbose;
    options->disable = true;
}

void session_limit_to_layer(struct options *options)
{
    if (next_is_preloaded() || !(options_bend_time(options) || options->uncap))
        return;
    if (options_bend_time(options))
        message(MESSAGE_NOTICE,
                "LD_PRELOAD was reset before this game, so only the Vulkan layer is in it: "
                "the cap, vsync and the log work, but its clock cannot be changed");
    options->vsync.mode = options_vsync(options);
    options->speed = 1.0;
    options->dt_ns = options->max_dt_ns = 0;
    options->even_dt = false;
    options->uncap = UNCAP_OFF;
}

static void set_up(void)
{
    struct options options = OPTIONS_DEFAULT;
    bool faulty = read_variables(&options, false);
    if (options.disable || next_is_another_copy()) {
        session.options.disable = true;
        return;
    }
    if (options.log)
        options.log = keep_log_path(options.log);
    session.options = options;
    session_adopt(&options);

    /* Children need a page in order to share the timeline, and to not repeat a complaint. */
    if (!inherit_page() && (faulty || (options_bend_time(&options) && next_is_preloaded())))
        made_page_at_start = create_page();
    if (faulty)
        read_variables(&options, true);
    session_limit_to_layer(&session.options);
    apply_choice();
    session_adopt(&session.options);
}

void session_set_up(void)
{
    static atomic_flag claimed = ATOMIC_FLAG_INIT;
    int saved_errno = errno;
    next_resolve();
    /* There is no environment until glibc has started, so a later call has to do the rest. */
    if (environ && !atomic_flag_test_and_set(&claimed)) {
        set_up();
        session.is_set_up = true;
    }
    errno = saved_errno;
}

void session_export_page(void)
{
    static char variable[sizeof(PAGE_VARIABLE "=") + SHM_NAME_MAX];
    if (!made_page_at_start)
        return;
    snprintf(variable, sizeof(variable), PAGE_VARIABLE "=%s", session.page_name);
    environment_put(variable);
}

void session_share(void)
{
    if (!has_shared_page() && !timeline_is_bent(session.timeline) && create_page() &&
        next_is_preloaded())
        session.timeline = page_timeline(session.page);
    if (has_shared_page())
        page_keeper = getpid();
    if (page_has_launcher(session.page))
        return;
    shm_sweep();
    if (session.options.battery.source)
        page_set_on_battery(session.page, power_is_on_battery());
}

void session_end(void)
{
    if (page_keeper != getpid())
        return;
    page_keeper = 0;
    /* Code that runs from now until the exit keeps its time. A pause ends, as nothing could end it
     * later. */
    if (!page_has_launcher(session.page))
        page_leave(session.page, session.page_name, PAGE_KEEP_TIME);
}
