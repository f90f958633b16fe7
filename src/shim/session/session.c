#include "shim/session/session.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/power.h"
#include "ipc/page_guard.h"
#include "shim/host/environment.h"
#include "shim/host/identity.h"
#include "shim/host/next.h"
#include "shim/host/old_glibc.h"
#include "shim/session/message.h"
#include "shim/vulkan/enable.h"

static char log_path[2 * PATH_MAX];
static bool page_is_new;
static pid_t page_keeper; /* a process that made the page or drew, and may be the last to use it */

struct session session = {
    .options = OPTIONS_DEFAULT,
    .vsync = VSYNC_UNSET,
    .vulkan_vsync = VSYNC_UNSET,
    .page = &page_private,
    .timeline = &page_private.timeline,
};
THREAD_LOCAL struct thread this_thread;

static void export_page_name(void)
{
    static char variable[sizeof(PAGE_VARIABLE "=") + SHM_NAME_MAX];
    snprintf(variable, sizeof(variable), PAGE_VARIABLE "=%s", session.page_name);
    environment_put(variable);
}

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

static bool inherit_page(void)
{
    const char *name = environment_get(PAGE_VARIABLE);
    if (!name)
        return false;
    snprintf(session.page_name, sizeof(session.page_name), "%s", name);
    struct page *page = page_open(session.page_name);
    if (!page)
        return false;

    page_keeper = page->owner;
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
    page->swap_interval = page_private.swap_interval;
    page_keeper = page->owner;
    session.page = page;
    return true;
}

static void choose_timeline(void)
{
    /* A script inside the launch may ask for another speed. It does not change everyone else's. */
    if (session.page != &page_private && session.page->start_speed == session.options.speed &&
        next_is_preloaded()) {
        session.timeline = &session.page->timeline;
        return;
    }
    page_reset(&page_private, session.options.speed);
}

/* A process that is left out still hands the page on. Wine's processes compare deadlines with each
 * other, so those that are left out keep to the launch's time all the same. */
static void apply_choice(void)
{
    bool chosen = identity_is_chosen(&session.options);
    if (chosen || identity_is_wine())
        choose_timeline();
    /* From the start, so that waits and timers begun before the first frame follow it too. */
    if (chosen && (session.options.dt_ns || session.options.max_dt_ns)) {
        session.timeline->may_hold = 1;
        bend_timeline(session.timeline);
    }
    page_note_process(session.page, chosen);
    if (!chosen)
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
    options->uncap = UNCAP_OFF;
}

void session_adopt(const struct options *options)
{
    session.quiet = options->quiet;
    session.verbose = options->verbose;
    session.vsync = options_vsync(options);
    session.vulkan_vsync = options_vulkan_vsync(options);
}

static void start(void)
{
    static atomic_flag claimed = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&claimed))
        return;
    struct options options = OPTIONS_DEFAULT;
    bool faulty = read_variables(&options, false);
    if (options.disable || next_is_another_copy()) {
        session.options.disable = true;
        session.started = true;
        return;
    }
    if (options.log)
        options.log = keep_log_path(options.log);
    session.options = options;
    session_adopt(&options);

    /* Children need the page to share the timeline, and to not repeat a complaint. */
    if (!inherit_page() && (faulty || (options_bend_time(&options) && next_is_preloaded())))
        page_is_new = create_page();
    if (faulty)
        read_variables(&options, true);
    session_limit_to_layer(&session.options);
    apply_choice();
    session_adopt(&session.options);
    session.started = true;
}

void session_start(void)
{
    int saved_errno = errno;
    next_resolve();
    if (environ) /* not so while the loader is still relocating */
        start();
    errno = saved_errno;
}

__attribute__((constructor)) static void session_construct(void)
{
    int saved_errno = errno;
    next_resolve();
    old_glibc_complete();
    start();
    /* Only a preload runs before the process has other threads. */
    if (page_is_new && next_is_preloaded())
        export_page_name();
    if ((session.options.has_variable || session.page != &page_private) && next_is_preloaded())
        layer_switch_on();
    message(MESSAGE_DETAIL, "loaded into %s (pid %d)%s", program_invocation_short_name, getpid(),
            session.options.disable ? ", which is left alone" : "");
    errno = saved_errno;
}

void session_share(void)
{
    if (session.page == &page_private && !timeline_is_bent(session.timeline) && create_page() &&
        next_is_preloaded())
        session.timeline = &session.page->timeline;
    if (session.page != &page_private) {
        page_guard(session.page);
        page_keeper = getpid();
    }
    if (!session.page->has_launcher)
        shm_sweep();
    if (session.options.battery.source && !session.page->has_launcher)
        session.page->on_battery = power_is_on_battery();
}

void session_end(void)
{
    if (page_keeper != getpid())
        return;
    page_keeper = 0;
    page_guard(session.page);
    /* What runs on until the exit keeps its time, and loses any pause, which nothing could end. */
    if (!session.page->has_launcher)
        page_leave(session.page, session.page_name, PAGE_KEEP_TIME);
}
