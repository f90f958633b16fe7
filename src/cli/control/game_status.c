#include "cli/control/game_status.h"

#include <math.h>

#include "base/clock.h"
#include "cli/control/live_options.h"

struct game_status game_status_read(struct page *page)
{
    static const char *const methods[] = {
        [UNCAP_SKIP] = "skip", [UNCAP_NUDGE] = "nudge", [UNCAP_WARP] = "warp"};
    struct readings readings = page_readings(page);
    struct live_options live;
    live_options_read(&live, page);
    if (live.options.disable)
        live.options.speed = 1;
    if (live.options.disable ||
        (readings.is_left_alone && (live.options.only || live.options.except)))
        live.options = (struct options){
            .fps = RATE_OFF, .background_fps = RATE_OFF, .speed = live.options.speed};
    struct real_time now = clock_now();
    struct circumstances circumstances = page_circumstances(page, now);
    struct game_status status = {
        .fps = recent_fps(page_recent_frames(page), now),
        .cap = ratio_value(options_cap(&live.options, circumstances)),
        .speed = live.options.speed,
        .frames = stats_summarize(page_stats(page)).frames,
        .is_paused = pause_is_on(page_pause(page)),
        .is_logging = readings.is_logging,
        .uncap_method = methods[readings.uncap_method],
        .simulation_thread = readings.simulation_thread,
        .simulates_apart = readings.simulation_thread != readings.presenting_thread,
        .is_sound_paced = readings.is_sound_paced && live.options.speed != 1,
    };
    if (pause_is_confirmed(page_pause(page), now))
        status.fps = 0;
    if (status.fps < 0)
        status.fps = NAN;
    circumstances.in_background = false;
    if (status.cap != ratio_value(options_cap(&live.options, circumstances)))
        status.cap_cause = "background";
    else if (live_options_cap(&live) != &option_specs[OPTION_FPS])
        status.cap_cause = "battery";
    text_copy_printable(status.api, readings.api, sizeof(status.api));
    return status;
}
