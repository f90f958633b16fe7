#include "cli/hud/content.h"

#include <glib.h>
#include <math.h>

#include "cli/control/game_status.h"

/* Figures that changed faster could not be read. */
#define FIGURES_NS (500 * NS_PER_MS)
#define SEPARATOR "  ·  "

static struct notice_state read_state(struct page *page, const struct options *options,
                                      struct real_time now)
{
    struct options unscaled = *options;
    unscaled.cap_follows_speed = false;
    struct circumstances focused = page_circumstances(page, now);
    focused.in_background = false;
    return (struct notice_state){
        .speed = options->speed,
        .cap = round(100 * ratio_value(options_cap(&unscaled, focused))) / 100,
        .mode = options->hud == HUD_UNSET ? HUD_NOTICES : options->hud,
        .is_logging = page_readings(page).is_logging,
        .is_paused = pause_is_on(page_pause(page)),
        .steps_taken = page_pause(page)->steps_taken,
    };
}

static void write_figures(struct content *content, struct page *page)
{
    struct game_status status = game_status_read(page);
    double low = history_figures(&content->history).fps_low_1;
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, status.fps > 0 && status.fps < 10 ? "%.1f FPS" : "%.0f FPS",
                    fmax(status.fps, 0));
    if (status.fps > 0)
        g_string_append_printf(text, SEPARATOR "%.1f ms", 1e3 / status.fps);
    if (!isnan(low))
        g_string_append_printf(text, SEPARATOR "1%% low %.0f", low);
    if (status.speed != 1)
        g_string_append_printf(text, SEPARATOR "×%.3g", status.speed);
    if (status.is_logging)
        g_string_append(text, SEPARATOR "log");
    g_strlcpy(content->figures, text->str, sizeof(content->figures));
}

bool content_write(struct content *content, struct page *page, const struct options *options,
                   struct real_time now, struct panel *panel)
{
    struct notice_state state = read_state(page, options, now);
    /* A log that the launch asked for opens in the first frames, and that is no news. */
    if (!content->notices.has_state && options->log && !options->log_delay_ns)
        content->awaits_log = true;
    content->awaits_log &= !state.is_logging && options->log;
    state.is_logging |= content->awaits_log;
    if (state.speed != content->notices.state.speed)
        content->next_figures = now;
    notices_update(&content->notices, &state, now);
    if (state.mode == HUD_OFF)
        return false;
    bool has_notices = notices_write(&content->notices, panel, now);
    if (state.mode == HUD_NOTICES)
        return has_notices;

    history_catch_up(&content->history, page_recent_frames(page));
    if (now.ns >= content->next_figures.ns) {
        write_figures(content, page);
        content->next_figures.ns = now.ns + FIGURES_NS;
    }
    g_strlcpy(panel->figures, content->figures, sizeof(panel->figures));
    panel->has_graph = state.mode == HUD_GRAPH;
    if (panel->has_graph)
        history_columns(&content->history, panel->columns_ms, PANEL_COLUMNS);
    return true;
}
