#include "cli/steer/obey.h"

#include <linux/futex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/power.h"
#include "cli/steer/remote.h"
#include "cli/util/say.h"
#include "cli/values.h"
#include "cli/watch/monitor.h"
#include "ipc/page_launch.h"
#include "ipc/page_steering.h"
#include "ipc/pause.h"

#define SAME 1.001

static uint32_t refresh_uhz_of(const struct page *page)
{
    return page_circumstances(page, clock_now()).refresh_uhz;
}

static const double speeds[] = {0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 1,
                                1.5,  2,    3,    4,   8,    16,  32,   100};
static const double caps[] = {10, 15, 20, 24, 30, 40, 50, 60, 72, 90, 120, 144, 165, 240, 360};

static char *unknown_refresh(void)
{
    return format("the refresh rate cannot be known: " MONITOR_UNKNOWN ". Give a number");
}

static char *set(struct remote *remote, const struct option_spec *spec, const char *value)
{
    if (spec->kind != OPTION_SHIM && !page_has_launcher(remote->page))
        return format("%s needs the launcher, and this game has none; start it as: tickwarp GAME",
                      spec->name);
    if (!remote_set(remote, AUTHOR_COMMAND, spec, value))
        return format("there is no room for so long a value of %s", spec->name);
    return NULL;
}

static char *set_number(struct remote *remote, const struct option_spec *spec, double number)
{
    char *value = format("%.6f", number);
    char *why = values_accepts(spec, value) ? set(remote, spec, value)
                                            : format("that would make %s %g, but it takes %s",
                                                     spec->name, number, spec->accepts);
    free(value);
    return why;
}

static double rate_value(const struct remote *remote, struct rate_spec rate)
{
    return ratio_value(rate_resolve(rate, refresh_uhz_of(remote->page)));
}

static double value_of(const struct remote *remote, const struct option_spec *spec)
{
    const void *field = (const char *)&remote->options + spec->offset;
    if (spec == option_named("speed"))
        return remote->options.speed;
    return rate_value(remote, *(const struct rate_spec *)field);
}

static char *adjust(struct remote *remote, const struct order *order)
{
    double value = value_of(remote, order->spec);
    if (value == 0)
        return format("%s is off, so '%s' has nothing to start from; set a number first",
                      order->spec->name, order->value);
    char sign = order->value[0];
    if (sign == '+' || sign == '-')
        value += sign == '+' ? order->amount : -order->amount;
    else
        value *= sign == '/' ? 1 / order->amount : order->amount;
    /* Zero would mean no cap at all. */
    if (value < FPS_MIN / SAME)
        return format("that would make %s %g, and the least is %g", order->spec->name, value,
                      FPS_MIN);
    return set_number(remote, order->spec, value);
}

/* The next rung above or below, or `last` if there is none. */
static double climb(const double *rungs, size_t count, double from, bool up, double last)
{
    for (size_t i = 0; i < count; i++) {
        double rung = rungs[up ? i : count - 1 - i];
        if (up ? rung > from * SAME : rung < from / SAME)
            return rung;
    }
    return last;
}

static char *shift_speed(struct remote *remote, bool up)
{
    double speed = remote->options.speed;
    return set_number(remote, option_named("speed"),
                      climb(speeds, COUNT_OF(speeds), speed, up, speed));
}

static char *shift_cap(struct remote *remote, bool up)
{
    const struct option_spec *spec = remote_cap_option(remote);
    double cap = value_of(remote, spec);
    if (cap == 0 && up)
        return NULL;
    double from = cap ? cap : recent_fps(page_recent_frames(remote->page), clock_now()) * 0.97;
    double lowest = cap ? cap : caps[0];
    return set_number(remote, spec, climb(caps, COUNT_OF(caps), from, up, up ? 0 : lowest));
}

/* The entry after the one in force, or else the first; of those that mean anything here. */
static char *cycle(struct remote *remote, const char *list)
{
    const struct option_spec *spec = remote_cap_option(remote);
    char entry[RATE_TEXT_MAX];
    char first[RATE_TEXT_MAX] = "";
    char next[RATE_TEXT_MAX] = "";
    bool follows = false;
    for (struct rate_spec rate; rate_list_next(&list, entry);) {
        if (!rate_parse(&rate, entry) || (rate.divisor && !refresh_uhz_of(remote->page)))
            continue;
        if (!*first)
            memcpy(first, entry, sizeof(entry));
        if (follows)
            memcpy(next, entry, sizeof(entry));
        follows = fabs(rate_value(remote, rate) - value_of(remote, spec)) < 1e-5;
    }
    return *first ? set(remote, spec, *next && !follows ? next : first) : unknown_refresh();
}

static char *toggle_log(struct remote *remote, const struct order *order)
{
    const char *asked = overrides_get(&remote->overrides, AUTHOR_COMMAND, order->spec);
    bool is_on = asked ? *asked != '\0' : page_readings(remote->page).is_logging;
    return set(remote, order->spec, is_on ? "" : order->value);
}

static char *change(struct remote *remote, const struct order *order)
{
    switch (order->verb) {
    case VERB_SET:
    case VERB_UNSET:
        return set(remote, order->spec, order->value);
    case VERB_ADJUST:
        return adjust(remote, order);
    case VERB_RESET:
        for (const struct option_spec *spec = option_specs; spec->name; spec++)
            remote_set(remote, AUTHOR_COMMAND, spec, NULL);
        return NULL;
    case VERB_FASTER:
    case VERB_SLOWER:
        return shift_speed(remote, order->verb == VERB_FASTER);
    case VERB_HIGHER:
    case VERB_LOWER:
        return shift_cap(remote, order->verb == VERB_HIGHER);
    case VERB_CYCLE:
        return cycle(remote, order->value);
    case VERB_TOGGLE_LOG:
        return toggle_log(remote, order);
    default:
        return NULL;
    }
}

static void move(struct pause *pause, const struct order *order)
{
    if (order->verb == VERB_PAUSE)
        pause_begin(pause);
    else if (order->verb == VERB_RESUME || order->verb == VERB_RESET)
        pause_end(pause);
    else if (order->verb == VERB_TOGGLE)
        pause_toggle(pause);
    else if (order->verb == VERB_STEP)
        pause_add_steps(pause, (uint32_t)order->amount);
}

/* Finds out now what the launcher would a little later, if the game has one. */
static char *look_around(const struct game *game, const struct options *options, bool used_refresh)
{
    if (options_use_refresh(options) && !used_refresh) {
        uint32_t refresh_uhz = monitor_refresh_of(game);
        if (refresh_uhz == 0)
            return unknown_refresh();
        page_set_refresh(game->page, refresh_uhz);
    }
    if (options->battery.source)
        page_set_on_battery(game->page, power_is_on_battery());
    return NULL;
}

static bool is_move(const struct order *order)
{
    return order->verb >= VERB_PAUSE && order->verb <= VERB_STEP;
}

static char *change_all(const struct game *game, const struct orders *orders, uint32_t *serial)
{
    struct remote remote;
    const char *obstacle = remote_begin(&remote, game->page, game->page_name);
    if (obstacle)
        return format("%s", obstacle);
    bool used_refresh = options_use_refresh(&remote.options) && page_has_launcher(game->page);
    char *why = NULL;
    for (const struct order *order = orders->list; order < orders->list + orders->count && !why;
         order++) {
        if (order->verb == VERB_CYCLE && strcasestr(order->value, "refresh") &&
            !refresh_uhz_of(game->page))
            page_set_refresh(game->page, monitor_refresh_of(game));
        why = change(&remote, order);
    }
    if (!why)
        why = look_around(game, &remote.options, used_refresh);
    if (why)
        remote_abandon(&remote);
    else
        *serial = remote_commit(&remote);
    return why;
}

char *obey(const struct game *game, const struct orders *orders, uint32_t *serial)
{
    /* Resuming needs no turn, so that nothing can stand in its way. */
    bool changes = false;
    for (int i = 0; i < orders->count; i++)
        changes |= !is_move(&orders->list[i]);
    *serial = page_overrides(game->page)->serial;
    char *why = changes ? change_all(game, orders, serial) : NULL;
    for (int i = 0; i < orders->count && !why; i++)
        move(page_pause(game->page), &orders->list[i]);
    pause_wake_game(page_pause(game->page));
    return why;
}

char *obey_word(const struct game *game, const char *word)
{
    struct orders orders;
    uint32_t serial;
    char *why = orders_parse(&orders, (char *[]){(char *)word, NULL});
    if (!why)
        why = obey(game, &orders, &serial);
    orders_free(&orders);
    return why;
}
