#include "options/values.h"

#include <string.h>

#include "options/options.h"
#include "time/timeline.h"

#define VSYNC_MAX 16
#define DURATION_MAX_NS 3600e9
#define SECONDS_MAX_NS (24 * 3600e9)
#define PATH_LIMIT 4000
#define LIST_LIMIT 200

struct unit {
    const char *name;
    double ns;
};

bool value_switch(void *field, const char *text)
{
    static const char *const words[] = {"0", "1", "off", "on", "no", "yes", "false", "true"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_is(text, words[i])) {
            *(bool *)field = i % 2;
            return true;
        }
    }
    return false;
}

bool value_choice(void *field, const char *text)
{
    bool on;
    if (!value_switch(&on, text))
        return false;
    *(enum choice *)field = on ? CHOICE_ON : CHOICE_OFF;
    return true;
}

static bool parse_number(struct ratio *out, const char *text, const char *unit)
{
    const char *rest = text_read_ratio(text, out);
    return rest && text_is(rest, unit);
}

bool value_rate(void *field, const char *text)
{
    struct rate_spec rate;
    if (!rate_parse(&rate, text))
        return false;
    *(struct rate_spec *)field = rate;
    return true;
}

bool value_battery_cap(void *field, const char *text)
{
    struct battery_cap *cap = field;
    if (!value_rate(&cap->fps, text))
        return false;
    cap->source = BATTERY_OURS;
    return true;
}

bool value_pace(void *field, const char *text)
{
    enum pace *pace = field;
    if (text_is(text, "auto"))
        *pace = PACE_AUTO;
    else if (text_is(text, "smooth"))
        *pace = PACE_SMOOTH;
    else if (text_is(text, "latency"))
        *pace = PACE_LATENCY;
    else
        return false;
    return true;
}

bool value_audio(void *field, const char *text)
{
    static const char *const words[] = {
        [AUDIO_REAL] = "real", [AUDIO_FOLLOW] = "follow", [AUDIO_MUTE] = "mute"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_is(text, words[i])) {
            *(enum audio *)field = (enum audio)i;
            return true;
        }
    }
    return false;
}

bool value_vsync(void *field, const char *text)
{
    int mode;
    bool on;
    struct ratio every;
    if (value_switch(&on, text))
        mode = on ? VSYNC_ON : VSYNC_OFF;
    else if (text_is(text, "adaptive"))
        mode = VSYNC_ADAPTIVE;
    else if (text_is(text, "mailbox"))
        mode = VSYNC_MAILBOX;
    else if (parse_number(&every, text, "") && every.den == 1 && every.num <= VSYNC_MAX)
        mode = (int)every.num;
    else
        return false;
    *(struct vsync_choice *)field = (struct vsync_choice){mode, VSYNC_UNSET};
    return true;
}

bool value_uncap(void *field, const char *text)
{
    enum uncap *uncap = field;
    bool on = true;
    if (text_is(text, "auto") || value_switch(&on, text))
        *uncap = on ? UNCAP_AUTO : UNCAP_OFF;
    else if (text_is(text, "skip"))
        *uncap = UNCAP_SKIP;
    else if (text_is(text, "nudge"))
        *uncap = UNCAP_NUDGE;
    else if (text_is(text, "warp"))
        *uncap = UNCAP_WARP;
    else
        return false;
    return true;
}

bool value_speed(void *field, const char *text)
{
    struct ratio speed;
    if (parse_number(&speed, text, "%"))
        speed.den *= 100;
    else if (!parse_number(&speed, text, "") && !parse_number(&speed, text, "x"))
        return false;
    if (!timeline_speed_valid(ratio_value(speed)))
        return false;
    *(double *)field = ratio_value(speed);
    return true;
}

bool value_speeds(void *field, const char *text)
{
    struct speed_list list = {0};
    int count = 0;
    for (char entry[RATE_TEXT_MAX]; rate_list_next(&text, entry); count++) {
        double speed;
        if (count == SPEEDS_MAX || !value_speed(&speed, entry))
            return false;
        int gap = count;
        for (; gap > 0 && list.speeds[gap - 1] > speed; gap--)
            list.speeds[gap] = list.speeds[gap - 1];
        list.speeds[gap] = speed;
    }
    if (count > 0)
        *(struct speed_list *)field = list;
    return count > 0;
}

bool value_hud(void *field, const char *text)
{
    enum hud_mode *hud = field;
    bool on = true;
    if (text_is(text, "fps") || value_switch(&on, text))
        *hud = on ? HUD_FPS : HUD_OFF;
    else if (text_is(text, "notices"))
        *hud = HUD_NOTICES;
    else if (text_is(text, "graph"))
        *hud = HUD_GRAPH;
    else
        return false;
    return true;
}

bool value_corner(void *field, const char *text)
{
    static const char *const corners[] = {
        "top-left", [CORNER_RIGHT] = "top-right", [CORNER_BOTTOM] = "bottom-left",
        [CORNER_BOTTOM | CORNER_RIGHT] = "bottom-right"};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (text_is(text, corners[i])) {
            *(int *)field = (int)i;
            return true;
        }
    }
    return false;
}

/* Reads a duration that ends at `stop`: "16ms", "1/30", "0.5s". A bare number is seconds, so one of
 * 1 or more is refused: "50" was more likely meant as milliseconds. */
static bool parse_duration(int64_t *out, const char *text, char stop)
{
    static const struct unit units[] = {{"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"", 1e9}};
    struct ratio number;
    const char *rest = text_read_ratio(text, &number);
    char unit[8] = "";
    size_t length = rest ? strcspn(rest, (char[]){stop, '\0'}) : 0;
    if (!rest || length >= sizeof(unit))
        return false;
    memcpy(unit, rest, length);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        double ns = ratio_value(number) * units[i].ns;
        if (!text_is(unit, units[i].name) || (!units[i].name[0] && ns >= 1e9))
            continue;
        if (number.num != 0 && (ns < 1e3 || ns > DURATION_MAX_NS))
            return false;
        *out = (int64_t)(ns + 0.5);
        return true;
    }
    return false;
}

bool value_duration(void *field, const char *text)
{
    return parse_duration(field, text_is(text, "off") ? "0" : text, '\0');
}

/* This is for times that people count in seconds, so a bare number is taken as that. */
bool value_seconds(void *field, const char *text)
{
    static const struct unit units[] = {{"", 1e9},   {"s", 1e9},    {"ms", 1e6},
                                        {"m", 60e9}, {"min", 60e9}, {"h", 3600e9}};
    struct ratio number;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!parse_number(&number, text_is(text, "off") ? "0" : text, units[i].name) ||
            ratio_value(number) * units[i].ns > SECONDS_MAX_NS)
            continue;
        *(int64_t *)field = (int64_t)(ratio_value(number) * units[i].ns + 0.5);
        return true;
    }
    return false;
}

bool value_hitch(void *field, const char *text)
{
    int64_t length_ns = 0;
    int64_t period_ns = 0;
    const char *at = strchr(text, '@');
    bool off = text_is(text, "off") || text_is(text, "0");
    if (!off && !(at && parse_duration(&length_ns, text, '@') &&
                  parse_duration(&period_ns, at + 1, '\0') && length_ns < period_ns))
        return false;
    *(struct hitch *)field = (struct hitch){length_ns, period_ns};
    return true;
}

static bool keep_if(bool is_good, void *field, const char *text)
{
    if (is_good)
        *(const char **)field = text;
    return is_good;
}

bool value_path(void *field, const char *text)
{
    return keep_if(text[0] && strlen(text) <= PATH_LIMIT, field, text);
}

bool value_names(void *field, const char *text)
{
    return keep_if(text[strspn(text, ", ")], field, text);
}

bool value_rates(void *field, const char *text)
{
    int count = 0;
    char entry[RATE_TEXT_MAX];
    for (const char *rest = text; rate_list_next(&rest, entry); count++) {
        if (!rate_parse(&(struct rate_spec){0}, entry))
            return false;
    }
    return keep_if(count > 0 && strlen(text) <= LIST_LIMIT, field, text);
}

bool value_key(void *field, const char *text)
{
    return keep_if(text[0] && strlen(text) <= LIST_LIMIT, field, text_is(text, "off") ? "" : text);
}
