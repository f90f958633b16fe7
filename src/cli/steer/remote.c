#include "cli/steer/remote.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "ipc/page_probe.h"
#include "ipc/page_steering.h"
#include "ipc/pause.h"
#include "time/bend.h"

#define TURN_PATIENCE_NS (5 * NS_PER_S)
#define SPEED_PATIENCE_NS (2 * NS_PER_S)
#define RETRY_US 500

static void work_out(struct remote *remote)
{
    struct options *options = &remote->options;
    *options = page_readings(remote->page).start_options;
    double start_speed = options->speed;
    options->speed = NAN;
    overrides_apply(&remote->overrides, options);
    /* A process that was started with another speed than its launch keeps a time of its own. */
    remote->shared_speed = options->disable ? 1 : options->speed;
    if (isnan(remote->shared_speed))
        remote->shared_speed = page_start_speed(remote->page);
    if (isnan(options->speed))
        options->speed = start_speed;
}

void remote_read(struct remote *remote, struct page *page)
{
    uint32_t serial;
    remote->page = page;
    overrides_read(page_overrides(page), &remote->overrides, &serial);
    work_out(remote);
}

const char *remote_begin(struct remote *remote, struct page *page, const char *page_name)
{
    if (page_prober(page))
        return "the game is being probed; try again when that is over";
    int64_t give_up_ns = clock_now().ns + TURN_PATIENCE_NS;
    while ((remote->turn = shm_lock_for_writing(page_name)) < 0) {
        if (errno != EAGAIN)
            return "the game's page in /dev/shm is gone";
        if (clock_now().ns > give_up_ns)
            return "another command has been changing the game for 5 s; it may be stopped";
        usleep(RETRY_US);
    }
    remote_read(remote, page);
    return NULL;
}

bool remote_set(struct remote *remote, enum author author, const struct option_spec *spec,
                const char *value)
{
    bool fits = overrides_set(&remote->overrides, author, spec, value);
    work_out(remote);
    return fits;
}

/* The game would do this too, but only at its next frame, which at a low speed may be far off. */
static void set_speed(const struct remote *remote)
{
    struct remote before;
    remote_read(&before, remote->page);
    int64_t give_up_ns = clock_now().ns + SPEED_PATIENCE_NS;
    while (remote->shared_speed != before.shared_speed &&
           !bend_to_speed(page_timeline(remote->page), remote->shared_speed) &&
           clock_now().ns < give_up_ns)
        usleep(RETRY_US);
}

uint32_t remote_commit(struct remote *remote)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    set_speed(remote);
    uint32_t serial = overrides_publish(page_overrides(remote->page), &remote->overrides);
    close(remote->turn);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return serial;
}

void remote_abandon(struct remote *remote)
{
    close(remote->turn);
}

const struct option_spec *remote_cap_option(const struct remote *remote)
{
    bool saves =
        remote->options.battery.source && page_circumstances(remote->page, clock_now()).on_battery;
    return option_named(saves ? "battery-fps" : "fps");
}

struct glance remote_glance(struct page *page)
{
    struct readings readings = page_readings(page);
    struct remote remote;
    remote_read(&remote, page);
    if (remote.options.disable)
        remote.options.speed = 1;
    if (remote.options.disable ||
        (readings.is_left_alone && (remote.options.only || remote.options.except)))
        remote.options = (struct options){
            .fps = RATE_OFF, .background_fps = RATE_OFF, .speed = remote.options.speed};
    struct real_time now = clock_now();
    struct circumstances circumstances = page_circumstances(page, now);
    struct glance glance = {
        .fps = recent_fps(page_recent_frames(page), now),
        .cap = ratio_value(options_cap(&remote.options, circumstances)),
        .speed = remote.options.speed,
        .frames = stats_summarize(page_stats(page)).frames,
        .is_paused = pause_is_on(page_pause(page)),
        .is_logging = readings.is_logging,
    };
    if (pause_is_confirmed(page_pause(page), now))
        glance.fps = 0;
    if (glance.fps < 0)
        glance.fps = NAN;
    circumstances.in_background = false;
    if (glance.cap != ratio_value(options_cap(&remote.options, circumstances)))
        glance.cap_cause = "background";
    else if (remote_cap_option(&remote) != option_named("fps"))
        glance.cap_cause = "battery";
    text_copy_printable(glance.api, readings.api, sizeof(glance.api));
    return glance;
}
