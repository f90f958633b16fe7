#include "ipc/page_steering.h"

#include <unistd.h>

#include "ipc/page_layout.h"

struct pause *page_pause(struct page *page)
{
    return &page->pause;
}

struct shared_overrides *page_overrides(struct page *page)
{
    return &page->overrides;
}

void page_count_log_request(struct page *page)
{
    page->log_requests++;
}

uint32_t page_log_requests(const struct page *page)
{
    return page->log_requests;
}

void page_set_on_battery(struct page *page, bool on_battery)
{
    page->on_battery = on_battery;
}

void page_set_refresh(struct page *page, uint32_t refresh_uhz)
{
    page->refresh_uhz = refresh_uhz;
}

void page_set_background_until(struct page *page, struct real_time until)
{
    page->background_until_ns = until.ns;
}

struct circumstances page_circumstances(const struct page *page, struct real_time now)
{
    return (struct circumstances){.on_battery = page->on_battery,
                                  .in_background = now.ns < page->background_until_ns,
                                  .refresh_uhz = page->refresh_uhz,
                                  .vsync_uhz = page->vsync_uhz};
}

void page_become_presenter(struct page *page, const char *api, const struct options *options)
{
    text_copy_printable(page->api, api, sizeof(page->api));
    page->fps = options->fps;
    page->battery_fps = options->battery.fps;
    page->battery_source = options->battery.source;
    page->background_fps = options->background_fps;
    page->speed = options->speed;
    page->speed_list = options->speed_list;
    page->cap_follows_speed = options->cap_follows_speed;
    page->hooks_sound = options->audio != AUDIO_REAL;
    page->presenter = getpid();
}

pid_t page_presenter(const struct page *page)
{
    return page->presenter;
}

struct recent *page_recent_frames(struct page *page)
{
    return &page->recent;
}

void page_set_applied_serial(struct page *page, uint32_t serial)
{
    page->applied_serial = serial;
}

void page_set_logging(struct page *page, bool is_logging)
{
    page->is_logging = is_logging;
}

void page_set_left_alone(struct page *page, bool is_left_alone)
{
    atomic_store_explicit(&page->is_left_alone, is_left_alone, memory_order_relaxed);
}

void page_set_sound_paced(struct page *page, bool is_paced)
{
    atomic_store_explicit(&page->is_sound_paced, is_paced, memory_order_relaxed);
}

void page_set_audio(struct page *page, enum audio audio)
{
    page->changed_audio = audio + 1;
}

enum audio page_audio(const struct page *page, enum audio at_start)
{
    uint32_t audio = page->changed_audio - 1;
    return audio <= AUDIO_MUTE ? audio : at_start;
}

void page_set_threads(struct page *page, pid_t presenting, pid_t simulation)
{
    atomic_store_explicit(&page->presenting_thread, presenting, memory_order_relaxed);
    atomic_store_explicit(&page->simulation_thread, simulation, memory_order_relaxed);
}

void page_set_vsync_rate(struct page *page, uint32_t rate_uhz)
{
    page->vsync_uhz = rate_uhz;
}

uint32_t page_vsync_rate(const struct page *page)
{
    return page->vsync_uhz;
}

void page_set_uncap_method(struct page *page, enum uncap method)
{
    atomic_store_explicit(&page->uncap_method, method, memory_order_relaxed);
}

static struct rate_spec checked(struct rate_spec rate)
{
    return rate_is_valid(rate) ? rate : (struct rate_spec)RATE_OFF;
}

struct readings page_readings(const struct page *page)
{
    uint32_t method = page->uncap_method;
    struct readings readings = {
        .presenting_thread = page->presenting_thread,
        .simulation_thread = page->simulation_thread,
        .uncap_method = method >= UNCAP_SKIP && method <= UNCAP_WARP ? method : UNCAP_OFF,
        .start_options = OPTIONS_DEFAULT,
        .applied_serial = page->applied_serial,
        .is_logging = page->is_logging,
        .is_left_alone = page->is_left_alone,
        .is_sound_paced = page->is_sound_paced,
        .hooks_sound = page->hooks_sound,
    };
    text_copy_printable(readings.api, page->api, sizeof(readings.api));
    for (char *letter = readings.api; *letter; letter++)
        *letter = (char)(*letter & 0x80 ? '?' : *letter); /* No API has a name outside ASCII. */
    struct options *options = &readings.start_options;
    options->fps = checked(page->fps);
    options->battery.fps = checked(page->battery_fps);
    options->battery.source = page->battery_source ? BATTERY_OURS : BATTERY_UNSET;
    options->background_fps = checked(page->background_fps);
    double speed = page->speed;
    options->speed = timeline_speed_valid(speed) ? speed : 1;
    options->cap_follows_speed = page->cap_follows_speed;
    struct speed_list list = page->speed_list;
    for (int i = 0; i < SPEEDS_MAX && timeline_speed_valid(list.speeds[i]); i++)
        options->speed_list.speeds[i] = list.speeds[i];
    return readings;
}
