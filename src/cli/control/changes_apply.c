#include "cli/control/changes_apply.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/power.h"
#include "cli/control/live_options.h"
#include "cli/desktop/monitor.h"
#include "cli/settings/values.h"
#include "cli/util/proc.h"
#include "cli/util/say.h"
#include "ipc/page_launch.h"
#include "ipc/page_steering.h"
#include "ipc/pause.h"
#include "options/values.h"

/* A value within 0.1% of a notch counts as being on it, so that rounding cannot waste a key
 * press. */
#define SAME 1.001
#define UNKNOWN_REFRESH "the refresh rate cannot be known: " MONITOR_UNKNOWN ". Give a number"

static uint32_t refresh_uhz_of(const struct page *page)
{
    return page_circumstances(page, clock_now()).refresh_uhz;
}

static const double speeds[] = {0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 1,
                                1.5,  2,    3,    4,   8,    16,  32,   100};
static const double caps[] = {10, 15, 20, 24, 30, 40, 50, 60, 72, 90, 120, 144, 165, 240, 360};

/* Asks over a connection of its own. A command with no display, as over ssh, asks the game's. */
static uint32_t query_refresh(const struct game *game)
{
    static const char *const names[] = {"DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY",
                                        "XDG_RUNTIME_DIR"};
    bool has_display = getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
    for (size_t i = 0; i < COUNT_OF(names) && !has_display; i++) {
        g_autofree char *value = proc_variable(game->pid, names[i]);
        if (value)
            setenv(names[i], value, 0);
    }
    struct desktop desktop;
    desktop_open(&desktop, game->page, game->page_name);
    desktop_find_window(&desktop);
    uint32_t rate_uhz = monitor_refresh(&desktop);
    desktop_close(&desktop);
    return rate_uhz;
}

static char *set(struct live_options *live, const struct option_spec *spec, const char *value)
{
    if (spec->kind != OPTION_SHIM && !page_has_launcher(live->page))
        return format("%s needs the launcher, and this game has none; start it as: tickwarp GAME",
                      spec->name);
    if (!live_options_set(live, AUTHOR_COMMAND, spec, value))
        return format("there is no room for so long a value of %s", spec->name);
    if (option_id(spec) == OPTION_AUDIO && live->options.audio != AUDIO_REAL &&
        !page_readings(live->page).hooks_sound)
        return format("sound that already plays cannot be taken over; start the game with "
                      "--audio follow");
    return NULL;
}

static char *set_number(struct live_options *live, const struct option_spec *spec, double number)
{
    g_autofree char *value = format("%.6f", number);
    return values_accepts(spec, value) ? set(live, spec, value)
                                       : format("that would make %s %g, but it takes %s",
                                                spec->name, number, spec->accepts);
}

static double value_of(const struct live_options *live, const struct option_spec *spec)
{
    const void *field = (const char *)&live->options + spec->offset;
    if (option_id(spec) == OPTION_SPEED)
        return live->options.speed;
    return ratio_value(rate_resolve(*(const struct rate_spec *)field, refresh_uhz_of(live->page)));
}

static char *adjust(struct live_options *live, const struct change *change)
{
    double value = value_of(live, change->spec);
    if (value == 0)
        return format("%s is off, so '%s' has nothing to start from; set a number first",
                      change->spec->name, change->value);
    char sign = change->value[0];
    if (sign == '+' || sign == '-')
        value += sign == '+' ? change->amount : -change->amount;
    else
        value *= sign == '/' ? 1 / change->amount : change->amount;
    /* Zero would mean no cap at all. */
    if (value < FPS_MIN / SAME)
        return format("that would make %s %g, and the least is %g", change->spec->name, value,
                      FPS_MIN);
    return set_number(live, change->spec, value);
}

/* Returns the next notch above or below `from`, or `last` if there is none. */
static double next_notch(const double *notches, size_t count, double from, bool up, double last)
{
    for (size_t i = 0; i < count; i++) {
        double notch = notches[up ? i : count - 1 - i];
        if (up ? notch > from * SAME : notch < from / SAME)
            return notch;
    }
    return last;
}

static char *shift_speed(struct live_options *live, bool up)
{
    double speed = live->options.speed;
    const double *own = live->options.speed_list.speeds;
    size_t count = 0;
    while (count < SPEEDS_MAX && own[count] > 0)
        count++;
    return set_number(live, &option_specs[OPTION_SPEED],
                      count ? next_notch(own, count, speed, up, speed)
                            : next_notch(speeds, COUNT_OF(speeds), speed, up, speed));
}

static char *toggle_speed(struct live_options *live, const char *value)
{
    double speed = 1;
    value_speed(&speed, value);
    bool is_on = live->options.speed < speed * SAME && live->options.speed > speed / SAME;
    return set_number(live, &option_specs[OPTION_SPEED], is_on ? 1 : speed);
}

static char *shift_cap(struct live_options *live, bool up)
{
    const struct option_spec *spec = live_options_cap(live);
    double cap = value_of(live, spec);
    if (cap == 0 && up)
        return NULL;
    double from = cap ? cap : recent_fps(page_recent_frames(live->page), clock_now()) * 0.97;
    if (cap == 0 && live->options.cap_follows_speed)
        from /= live->options.speed;
    double lowest = cap ? cap : caps[0];
    return set_number(live, spec, next_notch(caps, COUNT_OF(caps), from, up, up ? 0 : lowest));
}

/* Sets the cap to the entry after the one in force, or else to the first. Entries that need an
 * unknown refresh rate are passed over. */
static char *cycle(struct live_options *live, const char *list)
{
    const struct option_spec *spec = live_options_cap(live);
    uint32_t refresh_uhz = refresh_uhz_of(live->page);
    char entry[RATE_TEXT_MAX];
    char first[RATE_TEXT_MAX] = "";
    char next[RATE_TEXT_MAX] = "";
    bool follows = false;
    for (struct rate_spec rate; rate_list_next(&list, entry);) {
        if (!rate_parse(&rate, entry) || (rate.divisor && !refresh_uhz))
            continue;
        if (!*first)
            memcpy(first, entry, sizeof(entry));
        if (follows)
            memcpy(next, entry, sizeof(entry));
        follows = fabs(ratio_value(rate_resolve(rate, refresh_uhz)) - value_of(live, spec)) < 1e-5;
    }
    return *first ? set(live, spec, *next && !follows ? next : first) : format(UNKNOWN_REFRESH);
}

static char *toggle_log(struct live_options *live, const char *path)
{
    const struct option_spec *log = &option_specs[OPTION_LOG];
    const char *asked = overrides_get(&live->overrides, AUTHOR_COMMAND, log);
    struct readings readings = page_readings(live->page);
    bool is_pending = readings.applied_serial != page_overrides(live->page)->serial;
    /* A log that was asked for may since have ended by its duration. */
    bool is_on = asked ? *asked && (is_pending || readings.is_logging) : readings.is_logging;
    return set(live, log, is_on ? "" : path);
}

static char *apply_one(struct live_options *live, const struct change *change)
{
    switch (change->verb) {
    case VERB_SET:
    case VERB_UNSET:
        return set(live, change->spec, change->value);
    case VERB_ADJUST:
        return adjust(live, change);
    case VERB_RESET:
        for (const struct option_spec *spec = option_specs; spec->name; spec++)
            live_options_set(live, AUTHOR_COMMAND, spec, NULL);
        return NULL;
    case VERB_FASTER:
    case VERB_SLOWER:
        return shift_speed(live, change->verb == VERB_FASTER);
    case VERB_TOGGLE_SPEED:
        return toggle_speed(live, change->value);
    case VERB_HIGHER:
    case VERB_LOWER:
        return shift_cap(live, change->verb == VERB_HIGHER);
    case VERB_CYCLE:
        return cycle(live, change->value);
    case VERB_TOGGLE_LOG:
        return toggle_log(live, change->value);
    default:
        return NULL;
    }
}

static void apply_to_pause(struct pause *pause, const struct change *change)
{
    if (change->verb == VERB_PAUSE)
        pause_begin(pause);
    else if (change->verb == VERB_RESUME || change->verb == VERB_RESET)
        pause_end(pause);
    else if (change->verb == VERB_TOGGLE)
        pause_toggle(pause);
    else if (change->verb == VERB_STEP)
        pause_add_steps(pause, (uint32_t)change->amount);
}

/* Looks up the refresh rate and the battery now, if the new options need them. A launcher would do
 * that only a little later, and the game may have none. */
static char *update_circumstances(const struct game *game, const struct options *options,
                                  bool used_refresh)
{
    if (options_use_refresh(options) && !used_refresh) {
        uint32_t refresh_uhz = query_refresh(game);
        if (refresh_uhz == 0)
            return format(UNKNOWN_REFRESH);
        page_set_refresh(game->page, refresh_uhz);
    }
    if (options->battery.source)
        page_set_on_battery(game->page, power_is_on_battery());
    return NULL;
}

static char *apply_to_options(const struct game *game, const struct changes *changes,
                              uint32_t *serial)
{
    struct live_options live;
    const char *obstacle = live_options_lock(&live, game);
    if (obstacle)
        return format("%s", obstacle);
    bool used_refresh = options_use_refresh(&live.options) && page_has_launcher(game->page);
    char *why = NULL;
    for (const struct change *change = changes->list;
         change < changes->list + changes->count && !why; change++) {
        if (change->verb == VERB_CYCLE && strcasestr(change->value, "refresh") &&
            !refresh_uhz_of(game->page))
            page_set_refresh(game->page, query_refresh(game));
        why = apply_one(&live, change);
    }
    if (!why)
        why = update_circumstances(game, &live.options, used_refresh);
    if (why)
        live_options_unlock(&live);
    else
        *serial = live_options_commit(&live);
    return why;
}

char *changes_apply(const struct game *game, const struct changes *changes, uint32_t *serial)
{
    /* Pausing and resuming do not take the lock, so that nothing can stand in the way of a
     * resume. */
    bool sets_options = false;
    for (int i = 0; i < changes->count; i++)
        sets_options |= changes->list[i].verb < VERB_PAUSE || changes->list[i].verb > VERB_STEP;
    *serial = page_overrides(game->page)->serial;
    char *why = sets_options ? apply_to_options(game, changes, serial) : NULL;
    for (int i = 0; i < changes->count && !why; i++)
        apply_to_pause(page_pause(game->page), &changes->list[i]);
    pause_wake_game(page_pause(game->page));
    return why;
}

char *changes_apply_word(const struct game *game, const char *word)
{
    struct changes changes;
    uint32_t serial;
    char *why = changes_parse(&changes, (char *[]){(char *)word, NULL});
    if (!why)
        why = changes_apply(game, &changes, &serial);
    changes_free(&changes);
    return why;
}
