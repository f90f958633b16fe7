#include "cli/launch/watch.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/power.h"
#include "cli/desktop/monitor.h"
#include "cli/launch/hotkeys.h"
#include "cli/launch/profile_reload.h"
#include "cli/util/say.h"
#include "ipc/page_steering.h"

/* The focus and the profile are checked on each tick. The battery and the monitor cost more and
 * change seldom, so they wait for the slow tick. */
#define TICK_MS 100
#define SLOW_TICK_NS NS_PER_S
/* The background cap lifts this long after the launcher has died. */
#define BACKGROUND_LEASE_NS (2 * NS_PER_S)
/* A game's window may take this long to show after its first frame. */
#define WINDOW_TIMEOUT_NS (3 * NS_PER_S)
#define STOP_TIMEOUT_NS (300 * NS_PER_MS)

enum feature {
    FEATURE_REFRESH,
    FEATURE_FOCUS,
    FEATURE_KEYS,
    FEATURE_COUNT,
};

static struct watch {
    const struct options *launch_options;
    struct game_profile *game_profile;
    struct game game;
    struct overrides overrides;
    uint32_t serial;
    struct options options; /* the options in force */
    struct desktop desktop;
    bool has_tried_desktop;
    struct hotkeys hotkeys;
    bool has_said[FEATURE_COUNT];
    struct real_time next_slow_tick;
    struct real_time first_frame;

    pthread_t thread;
    int stop;
    bool is_running;
} watch;

static void say_unavailable(enum feature feature, const char *why)
{
    static const char *const results[] = {"a cap by the refresh rate has no effect",
                                          "background-fps has no effect",
                                          "hotkeys do not work; bind tickwarp ctl in your desktop"};
    if (!watch.has_said[feature] && !watch.options.quiet)
        say("%s, so %s", why, results[feature]);
    watch.has_said[feature] = true;
}

static void follow_options(void)
{
    const struct shared_overrides *shared = page_overrides(watch.game.page);
    if (shared->serial == watch.serial)
        return;
    if (!overrides_read(shared, &watch.overrides, &watch.serial))
        watch.serial--;
    watch.options = *watch.launch_options;
    overrides_apply(&watch.overrides, &watch.options);
    watch.next_slow_tick.ns = 0;
}

static bool wants_refresh(void)
{
    return options_use_refresh(&watch.options) ||
           (watch.options.fps_list && strcasestr(watch.options.fps_list, "refresh"));
}

static bool wants_focus(void)
{
    return rate_is_set(watch.options.background_fps) || options_use_keys(&watch.options);
}

static void slow_tick(void)
{
    struct page *page = watch.game.page;
    if (watch.options.battery.source)
        page_set_on_battery(page, power_is_on_battery());
    if (!wants_refresh() && !wants_focus())
        return;
    if (!watch.has_tried_desktop)
        desktop_open(&watch.desktop, page, watch.game.page_name);
    watch.has_tried_desktop = true;
    if (page_presenter(watch.game.page) && (wants_refresh() || !watch.desktop.has_had_window))
        desktop_find_window(&watch.desktop);
    /* A monitor that is being switched has no rate for a moment. */
    uint32_t refresh_uhz = wants_refresh() ? monitor_refresh(&watch.desktop) : 0;
    if (refresh_uhz)
        page_set_refresh(page, refresh_uhz);
    else if (wants_refresh() && !page_circumstances(page, clock_now()).refresh_uhz)
        say_unavailable(FEATURE_REFRESH, "the refresh rate cannot be known: " MONITOR_UNKNOWN);
    if (options_use_keys(&watch.options) && watch.desktop.x && !watch.hotkeys.keyboard.x &&
        !keyboard_listen(&watch.hotkeys.keyboard, &watch.desktop))
        say_unavailable(FEATURE_KEYS, "the X server lacks XInput 2.1");
}

static void explain_focus(enum focus focus, struct real_time now)
{
    if (watch.desktop.x &&
        (!watch.first_frame.ns || now.ns - watch.first_frame.ns < WINDOW_TIMEOUT_NS))
        return;
    const char *why = watch.desktop.x ? "the game has no X11 or XWayland window"
                                      : "there is no X11 or XWayland display";
    if (focus == FOCUS_NO_WINDOW && options_use_keys(&watch.options))
        say_unavailable(FEATURE_KEYS, why);
    if (focus == FOCUS_NO_MANAGER)
        why = "no window manager gives out the focus";
    if (focus <= FOCUS_NO_MANAGER && rate_is_set(watch.options.background_fps))
        say_unavailable(FEATURE_FOCUS, why);
}

static void tick(void)
{
    struct real_time now = clock_now();
    if (watch.game_profile)
        profile_reload_poll(watch.game_profile, &watch.game);
    follow_options();
    if (page_presenter(watch.game.page) && !watch.first_frame.ns)
        watch.first_frame = now;
    bool awaits_window = wants_focus() && watch.first_frame.ns && !watch.desktop.has_had_window &&
                         now.ns - watch.first_frame.ns < WINDOW_TIMEOUT_NS;
    if (now.ns >= watch.next_slow_tick.ns || awaits_window) {
        slow_tick();
        watch.next_slow_tick.ns = now.ns + SLOW_TICK_NS;
    }
    enum focus focus = wants_focus() ? desktop_focus(&watch.desktop) : FOCUS_GAME;
    struct real_time until = {focus == FOCUS_ELSEWHERE ? now.ns + BACKGROUND_LEASE_NS : 0};
    page_set_background_until(watch.game.page, until);
    explain_focus(focus, now);
    hotkeys_renew_pause(&watch.hotkeys);
}

static void *run(void *unused)
{
    for (struct pollfd waits[2] = {{watch.stop, POLLIN, 0}}; !waits[0].revents;) {
        tick();
        /* This comes last, because waiting for any reply moves events from the socket into a queue,
         * where poll cannot see them. */
        if (watch.desktop.x)
            hotkeys_serve(&watch.hotkeys);
        bool is_connected = watch.desktop.x && !xcb_connection_has_error(watch.desktop.x);
        waits[1] = (struct pollfd){is_connected ? xcb_get_file_descriptor(watch.desktop.x) : -1,
                                   POLLIN, 0};
        poll(waits, COUNT_OF(waits), TICK_MS);
    }
    hotkeys_end_fast_forward(&watch.hotkeys);
    desktop_close(&watch.desktop);
    return NULL;
}

void watch_prepare(struct page *page, const char *page_name, const struct options *options,
                   struct game_profile *game_profile)
{
    watch = (struct watch){
        .launch_options = options,
        .game_profile = game_profile,
        .game.page = page,
        .options = *options,
        .hotkeys = {.game = &watch.game,
                    .desktop = &watch.desktop,
                    .options = &watch.options,
                    .launch_log = options->log},
    };
    memcpy(watch.game.page_name, page_name, SHM_NAME_MAX);
    slow_tick();
}

void watch_start(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    watch.stop = eventfd(0, EFD_CLOEXEC);
    watch.is_running = watch.stop >= 0 && pthread_create(&watch.thread, NULL, run, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!watch.is_running)
        say("cannot start a thread, so the profile, battery, focus and keys are not followed");
}

void watch_stop(void)
{
    if (!watch.is_running)
        return;
    eventfd_write(watch.stop, 1);
    struct timespec limit = timespec_from_ns(clock_read_ns(CLOCK_REALTIME) + STOP_TIMEOUT_NS);
    /* The thread is cancelled if it is slow, since it may be waiting for a display server that
     * hangs. */
    if (pthread_timedjoin_np(watch.thread, NULL, &limit) != 0 && pthread_cancel(watch.thread) == 0)
        pthread_join(watch.thread, NULL);
    close(watch.stop);
    watch.is_running = false;
}
