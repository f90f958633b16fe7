#include "shim/control/steering.h"

#include <pthread.h>

#include "base/clock.h"
#include "shim/host/identity.h"
#include "shim/log/log.h"
#include "shim/session/message.h"

/* The rest belongs to the thread that has set this. */
static atomic_flag busy = ATOMIC_FLAG_INIT;
static struct options live;
static uint32_t live_serial;

static void forget_in_child(void)
{
    atomic_flag_clear(&busy);
}

static void mention_missing_launcher(const struct options *options)
{
    const char *what = NULL;
    if (options_use_keys(options))
        what = "hotkeys";
    if (rate_is_set(options->background_fps))
        what = "background-fps";
    if (options_use_refresh(options))
        what = "a cap by the refresh rate";
    if (what && !session.page->has_launcher)
        message(MESSAGE_ERROR,
                "the shim alone cannot do %s; ignoring it. Start the game as: tickwarp GAME", what);
}

void steering_begin(void)
{
    live = session.options;
    log_direct(live.log, clock_now());
    mention_missing_launcher(&live);
    pthread_atfork(NULL, NULL, forget_in_child);
}

/* Returns false if it has to be tried again. */
static bool reload(void)
{
    static struct overrides overrides;
    uint32_t serial;
    if (!overrides_read(&session.page->overrides, &overrides, &serial))
        return false;
    struct options options = session.options;
    overrides_apply(&overrides, &options);
    /* The speed is the whole launch's, so a process that alone is left out keeps it. */
    double speed = options.disable ? 1 : options.speed;
    if (options.disable || !identity_is_chosen(&options))
        session_leave_alone(&options);
    options.speed = speed;
    session_limit_to_layer(&options);
    /* A command has done this already, unless the process keeps a time of its own. */
    if (options.speed != live.speed && !bend_to_speed(session.timeline, options.speed))
        return false;
    session_adopt(&options);
    log_direct(options.log, clock_now());
    live = options;
    live_serial = serial;
    return true;
}

void steering_catch_up(struct surface *surface)
{
    if (!surface->is_steered)
        surface->options = session.options;
    if (atomic_flag_test_and_set(&busy))
        return;
    bool is_current = live_serial == session.page->overrides.serial;
    if (!is_current && reload())
        session.page->applied_serial = live_serial;
    surface->options = live;
    surface->serial = live_serial;
    surface->is_steered = true;
    atomic_flag_clear(&busy);
}
