#include "cli/launch/watch.h"

#include <string.h>

#include "base/clock.h"
#include "base/power.h"
#include "cli/desktop/monitor.h"
#include "cli/hud/hud.h"
#include "cli/hud/panel.h"
#include "cli/launch/hotkeys.h"
#include "cli/launch/preload.h"
#include "cli/launch/profile_reload.h"
#include "cli/util/say.h"
#include "cli/util/worker.h"
#include "config.h"
#include "ipc/page_steering.h"

/* The focus and the profile are checked on each tick. The battery and the monitor cost more and
 * change seldom, so they wait for the slow tick. */
#define TICK_MS 100
#define SLOW_TICK_NS NS_PER_S
/* The background cap lifts this long after the launcher has died. */
#define BACKGROUND_LEASE_NS (2 * NS_PER_S)
/* A game's window may take this long to show after its first frame. */
#define WINDOW_TIMEOUT_NS (3 * NS_PER_S)

enum feature {
    FEATURE_REFRESH,
    FEATURE_FOCUS,
    FEATURE_KEYS,
    FEATURE_COUNT,
};

static struct watch {
    struct game_profile *game_profile;
    struct game game;
    struct followed_options options;
    uint32_t serial; /* of the options at the last slow tick */
    struct desktop desktop;
    bool has_tried_desktop;
    struct hotkeys hotkeys;
    bool has_said[FEATURE_COUNT];
    struct real_time next_slow_tick;
    struct real_time first_frame;
    struct worker worker;
} watch;

static void say_unavailable(enum feature feature, const char *why)
{
    static const char *const results[] = {"a cap by the refresh rate has no effect",
                                          "background-fps has no effect",
                                          "hotkeys do not work; bind tickwarp ctl in your desktop"};
    if (!watch.has_said[feature] && !watch.options.now.quiet)
        say("%s, so %s", why, results[feature]);
    watch.has_said[feature] = true;
}

static bool needs_refresh(void)
{
    return options_use_refresh(&watch.options.now) ||
           (watch.options.now.fps_list && strcasestr(watch.options.now.fps_list, "refresh"));
}

/* The refresh rate also helps the game to tell whether vsync holds it. */
static bool wants_refresh(void)
{
    return needs_refresh() || watch.options.now.cap_follows_speed || watch.options.now.speed != 1;
}

static bool wants_focus(void)
{
    return rate_is_set(watch.options.now.background_fps) || options_use_keys(&watch.options.now);
}

static void slow_tick(void)
{
    struct page *page = watch.game.page;
    if (watch.options.now.battery.source)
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
    else if (needs_refresh() && !page_circumstances(page, clock_now()).refresh_uhz)
        say_unavailable(FEATURE_REFRESH, "the refresh rate cannot be known: " MONITOR_UNKNOWN);
    if (options_use_keys(&watch.options.now) && watch.desktop.x && !watch.hotkeys.keyboard.x &&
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
    if (focus == FOCUS_NO_WINDOW && options_use_keys(&watch.options.now))
        say_unavailable(FEATURE_KEYS, why);
    if (focus == FOCUS_NO_MANAGER)
        why = "no window manager gives out the focus";
    if (focus <= FOCUS_NO_MANAGER && rate_is_set(watch.options.now.background_fps))
        say_unavailable(FEATURE_FOCUS, why);
}

static void tick(void)
{
    struct real_time now = clock_now();
    if (watch.game_profile)
        profile_reload_poll(watch.game_profile, &watch.game);
    followed_options_update(&watch.options);
    if (page_presenter(watch.game.page) && !watch.first_frame.ns)
        watch.first_frame = now;
    bool awaits_window = wants_focus() && watch.first_frame.ns && !watch.desktop.has_had_window &&
                         now.ns - watch.first_frame.ns < WINDOW_TIMEOUT_NS;
    if (now.ns >= watch.next_slow_tick.ns || awaits_window ||
        watch.serial != watch.options.serial) {
        watch.serial = watch.options.serial;
        slow_tick();
        watch.next_slow_tick.ns = now.ns + SLOW_TICK_NS;
    }
    enum focus focus = wants_focus() ? desktop_focus(&watch.desktop) : FOCUS_GAME;
    struct real_time until = {focus == FOCUS_ELSEWHERE ? now.ns + BACKGROUND_LEASE_NS : 0};
    page_set_background_until(watch.game.page, until);
    explain_focus(focus, now);
    hotkeys_tick(&watch.hotkeys, focus);
}

static void *run(void *unused)
{
    int timeout_ms = TICK_MS;
    do {
        tick();
        /* This comes last, because waiting for any reply moves events from the socket into a queue,
         * where poll cannot see them. */
        if (watch.desktop.x)
            timeout_ms = hotkeys_serve(&watch.hotkeys, TICK_MS);
    } while (worker_wait(&watch.worker, desktop_fd(&watch.desktop), timeout_ms));
    hotkeys_end_fast_forward(&watch.hotkeys);
    desktop_close(&watch.desktop);
    return NULL;
}

void watch_prepare(struct page *page, const char *page_name, const struct options *options,
                   struct game_profile *game_profile)
{
    watch = (struct watch){
        .game_profile = game_profile,
        .game.page = page,
        .hotkeys = {.game = &watch.game, .desktop = &watch.desktop, .options = &watch.options},
    };
    followed_options_begin(&watch.options, page, options);
    memcpy(watch.game.page_name, page_name, SHM_NAME_MAX);
    /* The game waits for this, so the display is asked only for what its first frame needs. */
    if (options->battery.source || needs_refresh() || wants_focus())
        slow_tick();
}

static char *locate_painter(void)
{
    return preload_locate(PAINTER_FILE, TICKWARP_BINDIR_TO_LIBDIR);
}

void watch_start(void)
{
    hud_start(&watch.game, watch.options.launched, locate_painter);
    if (!worker_start(&watch.worker, run))
        say("cannot start a thread, so the profile, battery, focus and keys are not followed");
}

void watch_stop(void)
{
    worker_stop(&watch.worker);
    hud_stop();
}
