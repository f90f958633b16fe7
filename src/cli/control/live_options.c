#include "cli/control/live_options.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "ipc/page_probe.h"
#include "ipc/page_steering.h"
#include "ipc/pause.h"
#include "time/bend.h"

#define LOCK_TIMEOUT_NS (5 * NS_PER_S)
#define SPEED_TIMEOUT_NS (2 * NS_PER_S)
#define RETRY_US 500

static void recompute(struct live_options *live)
{
    struct options *options = &live->options;
    *options = page_readings(live->page).start_options;
    double start_speed = options->speed;
    options->speed = NAN;
    overrides_apply(&live->overrides, options);
    /* The shared timeline has the launch's speed, and not the presenter's. A process that was
     * started with another speed keeps a time of its own. */
    live->shared_speed = options->disable ? 1 : options->speed;
    if (isnan(live->shared_speed))
        live->shared_speed = page_start_speed(live->page);
    if (isnan(options->speed))
        options->speed = start_speed;
}

void live_options_read(struct live_options *live, struct page *page)
{
    uint32_t serial;
    live->page = page;
    live->sets_log = false;
    overrides_read(page_overrides(page), &live->overrides, &serial);
    recompute(live);
}

const char *live_options_lock(struct live_options *live, const struct game *game)
{
    if (page_prober(game->page))
        return "the game is being probed; try again when that is over";
    int64_t give_up_ns = clock_now().ns + LOCK_TIMEOUT_NS;
    while ((live->lock_fd = shm_lock_for_writing(game->page_name)) < 0) {
        if (errno != EAGAIN)
            return "the game's page in /dev/shm is gone";
        if (clock_now().ns > give_up_ns)
            return "another command has been changing the game for 5 s; it may be stopped";
        usleep(RETRY_US);
    }
    live_options_read(live, game->page);
    return NULL;
}

bool live_options_set(struct live_options *live, enum author author, const struct option_spec *spec,
                      const char *value)
{
    bool fits = overrides_set(&live->overrides, author, spec, value);
    live->sets_log |= fits && option_id(spec) == OPTION_LOG;
    recompute(live);
    return fits;
}

/* The game would change its speed itself, but only at its next frame, which at a low speed may be
 * far off. */
static void set_speed(const struct live_options *live)
{
    struct live_options before;
    live_options_read(&before, live->page);
    int64_t give_up_ns = clock_now().ns + SPEED_TIMEOUT_NS;
    while (live->shared_speed != before.shared_speed &&
           !bend_to_speed(page_timeline(live->page), live->shared_speed) &&
           clock_now().ns < give_up_ns)
        usleep(RETRY_US);
}

uint32_t live_options_commit(struct live_options *live)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    set_speed(live);
    if (live->sets_log)
        page_count_log_request(live->page);
    uint32_t serial = overrides_publish(page_overrides(live->page), &live->overrides);
    close(live->lock_fd);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return serial;
}

void live_options_unlock(struct live_options *live)
{
    close(live->lock_fd);
}

const struct option_spec *live_options_cap(const struct live_options *live)
{
    bool on_battery =
        live->options.battery.source && page_circumstances(live->page, clock_now()).on_battery;
    return &option_specs[on_battery ? OPTION_BATTERY_FPS : OPTION_FPS];
}
