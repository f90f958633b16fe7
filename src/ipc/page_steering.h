/* The part of the shared page through which the command steers a running game, and watches it. */
#pragma once

#include "ipc/page.h"
#include "ipc/pause.h"
#include "ipc/recent.h"
#include "options/overrides.h"
#include "time/limiter.h"

/* The command writes these, and the game reads them. */

struct pause *page_pause(struct page *page);
struct shared_overrides *page_overrides(struct page *page);

/* Counts each time that a command sets `log`, so that the same path can start a new log once one
 * has ended. */
void page_count_log_request(struct page *page);
uint32_t page_log_requests(const struct page *page);

void page_set_on_battery(struct page *page, bool on_battery);
void page_set_refresh(struct page *page, uint32_t refresh_uhz);

/* The launcher keeps moving this time on, so that the background cap lifts if it is killed. */
void page_set_background_until(struct page *page, struct real_time until);

struct circumstances page_circumstances(const struct page *page, struct real_time now);

/* The game writes these, and the command reads them. They are about one process of the launch,
 * which is called its presenter. */

/* Makes this process the presenter. `options` are those that it started with. */
void page_become_presenter(struct page *page, const char *api, const struct options *options);

/* Returns the presenter's pid as it knows it, or 0 before the first frame. */
pid_t page_presenter(const struct page *page);

struct recent *page_recent_frames(struct page *page);

/* Records that the overrides with this serial are in force. */
void page_set_applied_serial(struct page *page, uint32_t serial);
void page_set_logging(struct page *page, bool is_logging);
void page_set_left_alone(struct page *page, bool is_left_alone);
void page_set_sound_paced(struct page *page, bool is_paced);

/* Sound may come from a process that draws nothing, so the presenter passes a change of `audio` on.
 * The second function returns `at_start` if there has been none. */
void page_set_audio(struct page *page, enum audio audio);
enum audio page_audio(const struct page *page, enum audio at_start);

void page_set_threads(struct page *page, pid_t presenting, pid_t simulation);

/* The frame rate that vsync has been seen to hold, in microhertz, or 0. */
void page_set_vsync_rate(struct page *page, uint32_t rate_uhz);
uint32_t page_vsync_rate(const struct page *page);

/* Records how the game's limiter is being beaten, or UNCAP_OFF if it is not. */
void page_set_uncap_method(struct page *page, enum uncap method);

struct readings {
    pid_t presenting_thread;
    pid_t simulation_thread;
    enum uncap uncap_method;
    char api[PAGE_API_MAX];
    /* Only the three caps, `cap-follows-speed`, the speed and its list are filled in. The other
     * options have their defaults. */
    struct options start_options;
    uint32_t applied_serial;
    bool is_logging;    /* It stays true until the last row of a log is written. */
    bool is_left_alone; /* `disable`, `only` or `except` has since left the presenter out. */
    /* When the speed was last not 1, the game seemed to be paced by sound that kept real time. */
    bool is_sound_paced;
    bool hooks_sound; /* The game started with `audio` not `real`. */
};

struct readings page_readings(const struct page *page);
