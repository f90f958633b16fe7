#include "cli/hud/hud.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/control/followed_options.h"
#include "cli/hud/content.h"
#include "cli/hud/overlay.h"
#include "cli/util/say.h"
#include "cli/util/worker.h"
#include "ipc/page_probe.h"

#define TICK_MS 100
/* Events can come without end, as when a window is dragged. */
#define EVENT_TICK_MS 10
/* Following a known window is cheap, but searching for the largest is not. */
#define SEARCH_NS NS_PER_S
/* A game's window may take this long to show after its first frame. */
#define WINDOW_TIMEOUT_NS (3 * NS_PER_S)
#define NICENESS 10

/* Text gets this fraction of the window's height, but no less than that of the screen's. In a
 * narrow window, it shrinks until the figures fit. */
#define WINDOW_LINES 48
#define SCREEN_LINES 80
#define WINDOW_COLUMNS 26
#define TEXT_HEIGHT_USUAL 14
#define TEXT_HEIGHT_MIN 10

static struct worker worker;
static panel_painter *paint;

static struct hud {
    const struct game *game;
    painter_locator *locate_painter;
    struct followed_options options;
    struct content content;
    struct real_time first_frame;

    bool has_tried;
    const char *obstacle; /* why nothing can be shown, or NULL */
    bool has_said;
    struct desktop desktop;
    struct overlay overlay;
    struct real_time next_search;
    struct panel painted;
    struct panel_picture picture;
} hud;

/* Nobody is told of notices that they never asked for. */
static void say_unavailable(const char *why)
{
    if (hud.has_said || hud.options.now.hud <= HUD_OFF || hud.options.now.quiet)
        return;
    say("%s, so --hud shows nothing; tickwarp top shows the same in a terminal", why);
    hud.has_said = true;
}

/* GLib's types cannot be unloaded, so the module stays. */
static bool load_painter(void)
{
    g_autofree char *path = hud.locate_painter();
    void *module = path ? dlopen(path, RTLD_NOW) : NULL;
    if (path && !module)
        say("cannot draw over the game: %s", dlerror());
    paint = module ? (panel_painter *)dlsym(module, PAINTER_FUNCTION) : NULL;
    return paint != NULL;
}

static const char *open_overlay(void)
{
    desktop_open(&hud.desktop, hud.game->page, hud.game->page_name);
    if (!hud.desktop.x)
        return "there is no X11 or XWayland display";
    if (!overlay_open(&hud.overlay, &hud.desktop))
        return "the X server lacks true colour or the SHAPE extension";
    return NULL;
}

static bool can_show(void)
{
    if (!hud.has_tried)
        hud.obstacle = open_overlay();
    hud.has_tried = true;
    if (hud.obstacle)
        say_unavailable(hud.obstacle);
    return !hud.obstacle;
}

static bool find_window(struct real_time now)
{
    struct desktop *desktop = &hud.desktop;
    bool is_young = now.ns - hud.first_frame.ns < WINDOW_TIMEOUT_NS;
    if (now.ns >= hud.next_search.ns || (is_young && !desktop->has_had_window)) {
        desktop_find_window(desktop);
        hud.next_search.ns = now.ns + SEARCH_NS;
    }
    if (!desktop->has_had_window && !is_young)
        say_unavailable("the game has no X11 or XWayland window");
    return desktop_follow_window(desktop);
}

static int text_height_for(struct area frame)
{
    int height =
        MAX(frame.height / WINDOW_LINES, hud.desktop.screen->height_in_pixels / SCREEN_LINES);
    return MAX(MIN(MAX(height, TEXT_HEIGHT_USUAL), frame.width / WINDOW_COLUMNS), TEXT_HEIGHT_MIN);
}

static bool is_painted(const struct panel *panel)
{
    const struct panel *painted = &hud.painted;
    return !panel->has_graph && !painted->has_graph && panel->text_height == painted->text_height &&
           strcmp(panel->figures, painted->figures) == 0 &&
           memcmp(panel->notices, painted->notices, sizeof(panel->notices)) == 0;
}

static bool show(struct panel *panel)
{
    struct area frame = overlay_frame(&hud.overlay);
    if (frame.width <= 0 || frame.height <= 0)
        return false;
    if (!paint && !load_painter()) {
        hud.obstacle = "its painter is missing";
        return false;
    }
    panel->text_height = text_height_for(frame);
    if (!is_painted(panel)) {
        if (!paint(panel, &hud.picture))
            return false;
        hud.painted = *panel;
        hud.overlay.is_stale = true;
    }
    overlay_show(&hud.overlay, &hud.picture, hud.options.now.hud_corner, panel->text_height / 2);
    return true;
}

/* Returns whether something is on the screen. A probe must film nothing but the game. */
static bool tick(void)
{
    struct page *page = hud.game->page;
    const struct options *options = &hud.options.now;
    struct real_time now = clock_now();
    struct panel panel = {0};
    followed_options_update(&hud.options);
    bool has_content = content_write(&hud.content, page, options, now, &panel);
    if (!page_presenter(page) || page_prober(page) || options->disable)
        return false;
    if (!hud.first_frame.ns)
        hud.first_frame = now;
    /* What was asked for is tried at once, so that the user hears of an obstacle. */
    bool is_unproven = options->hud > HUD_OFF && !hud.desktop.has_had_window && !hud.has_said;
    return (has_content || is_unproven) && can_show() && find_window(now) && has_content &&
           show(&panel);
}

static void *run(void *unused)
{
    /* On Linux this is for one thread, so the game goes first when the processors are busy. */
    setpriority(PRIO_PROCESS, (id_t)gettid(), MAX(getpriority(PRIO_PROCESS, 0), NICENESS));
    for (bool goes_on = true; goes_on;) {
        bool is_shown = tick();
        if (!is_shown)
            overlay_hide(&hud.overlay);
        bool has_events = hud.overlay.desktop && overlay_take_events(&hud.overlay);
        if (is_shown && has_events)
            goes_on = worker_wait(&worker, -1, EVENT_TICK_MS);
        else
            goes_on = worker_wait(&worker, is_shown ? desktop_fd(&hud.desktop) : -1, TICK_MS);
    }
    /* A game that is over before the first tick still gets its answer. */
    if (hud.options.now.hud > HUD_OFF)
        can_show();
    desktop_close(&hud.desktop);
    free(hud.picture.pixels);
    return NULL;
}

void hud_start(const struct game *game, const struct options *options,
               painter_locator *locate_painter)
{
    memset(&hud, 0, sizeof(hud));
    hud.game = game;
    hud.locate_painter = locate_painter;
    followed_options_begin(&hud.options, game->page, options);
    if (!worker_start(&worker, run))
        say_unavailable("a thread cannot be started");
}

void hud_stop(void)
{
    worker_stop(&worker);
}

void hud_wake(void)
{
    worker_wake(&worker);
}
