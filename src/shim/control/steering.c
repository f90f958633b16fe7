#include "shim/control/steering.h"

#include "base/clock.h"
#include "ipc/page_launch.h"
#include "ipc/page_steering.h"
#include "shim/host/identity.h"
#include "shim/log/log.h"
#include "shim/session/message.h"
#include "shim/session/setup.h"
#include "time/bend.h"

/* This flag locks the variables after it. */
static atomic_flag busy = ATOMIC_FLAG_INIT;
static struct options current;
static uint32_t current_serial;
static bool current_knew_vsync;
static struct real_time first_frame;
static uint32_t log_path_hash;
static uint32_t log_requests;

void steering_after_fork(void)
{
    atomic_flag_clear(&busy);
}

static void mention_missing_launcher(const struct options *options)
{
    const char *what = NULL;
    if (options_use_keys(options))
        what = "hotkeys";
    if (options->hud > HUD_OFF)
        what = "hud";
    if (rate_is_set(options->background_fps))
        what = "background-fps";
    if (options_use_refresh(options))
        what = "a cap by the refresh rate";
    if (what && !page_has_launcher(session_page()))
        message(MESSAGE_ERROR,
                "the shim alone cannot do %s; ignoring it. Start the game as: tickwarp GAME", what);
}

static void follow_log(const struct options *options)
{
    log_set_limits((struct real_time){first_frame.ns + options->log_delay_ns},
                   options->log_duration_ns);
    /* A log that has reached its duration must not start again just because another option has
     * changed. */
    uint32_t path_hash = text_hash(options->log ? options->log : "");
    uint32_t requests = page_log_requests(session_page());
    if (path_hash != log_path_hash || requests != log_requests)
        log_set_target(options->log, clock_now());
    log_path_hash = path_hash;
    log_requests = requests;
}

static void adopt(struct options *options)
{
    options->lifts_vsync =
        options_outrun_vsync(options, page_circumstances(session_page(), clock_now()));
    session_adopt(options);
}

void steering_begin(void)
{
    current = session.options;
    adopt(&current);
    first_frame = clock_now();
    follow_log(&current);
    if ((current.log_delay_ns || current.log_duration_ns) && !current.log &&
        !options_key(&current, HOTKEY_LOG))
        message(MESSAGE_NOTICE,
                "log-delay and log-duration have no effect until there is a log: add --log FILE");
    mention_missing_launcher(&current);
}

/* Returns false if it has to be tried again. */
static bool reload(void)
{
    static struct overrides overrides;
    uint32_t serial;
    if (!overrides_read(page_overrides(session_page()), &overrides, &serial))
        return false;
    struct options options = session.options;
    overrides_apply(&overrides, &options);
    /* The speed belongs to the whole launch, so a process that `only` or `except` leaves out keeps
     * it. */
    double speed = options.disable ? 1 : options.speed;
    if (options.disable || !identity_is_chosen(&options))
        session_leave_alone(&options);
    options.speed = speed;
    session_limit_to_layer(&options);
    /* A command has done this already, unless the process keeps a time of its own. */
    if (options.speed != current.speed && !bend_to_speed(session_timeline(), options.speed))
        return false;
    if (options.audio != current.audio)
        page_set_audio(session_page(), options.audio);
    adopt(&options);
    follow_log(&options);
    current = options;
    current_serial = serial;
    return true;
}

void steering_follow(struct live_options *live)
{
    uint32_t serial = page_overrides(session_page())->serial;
    bool knows_vsync = page_vsync_rate(session_page()) != 0;
    if (live->is_loaded && live->serial == serial && live->knew_vsync == knows_vsync)
        return;
    if (!live->is_loaded)
        live->options = session.options;
    if (atomic_flag_test_and_set(&busy))
        return;
    if ((current_serial != serial || current_knew_vsync != knows_vsync) && reload()) {
        current_knew_vsync = knows_vsync;
        page_set_applied_serial(session_page(), current_serial);
    }
    *live = (struct live_options){current, current_serial, current_knew_vsync, true};
    atomic_flag_clear(&busy);
}

struct ratio steering_cap(const struct live_options *live, struct real_time now)
{
    return options_cap(&live->options, page_circumstances(session_page(), now));
}
