#include "options/rate.h"

#include <string.h>

#define DIVISOR_MAX 16
#define MARGIN_MAX 100
#define DEN_MAX 1000000000

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static bool parse_refresh(struct rate_spec *out, const char *text)
{
    struct ratio margin = {0, 1};
    int64_t divisor = 1;
    text = skip_blanks(text);
    if (*text == '/') {
        text = skip_blanks(text + 1);
        divisor = text_number(text);
        text = skip_blanks(text + strspn(text, "0123456789"));
    }
    if (*text == '-')
        text = text_read_ratio(text + 1, &margin);
    *out = (struct rate_spec){margin.num, margin.den, divisor};
    return text && text_is(text, "") && divisor > 0;
}

bool rate_parse(struct rate_spec *out, const char *text)
{
    struct ratio fps = {0, 1};
    text = skip_blanks(text);
    if (text_same_name(text, strcspn(text, " \t\r\n/-"), "refresh"))
        return parse_refresh(out, text + strlen("refresh")) && rate_is_valid(*out);
    const char *rest = text_is(text, "off") ? "" : text_read_ratio(text, &fps);
    *out = (struct rate_spec){fps.num, fps.den, 0};
    return rest && text_is(rest, "") && rate_is_valid(*out);
}

bool rate_list_next(const char **list, char out[RATE_TEXT_MAX])
{
    static const char separators[] = ", \t";
    const char *entry = *list + strspn(*list, separators);
    size_t length = strcspn(entry, separators);
    *list = entry + length;
    memset(out, 0, RATE_TEXT_MAX);
    memcpy(out, entry, length < RATE_TEXT_MAX ? length : 0);
    return length > 0;
}

bool rate_is_valid(struct rate_spec rate)
{
    if (rate.num < 0 || rate.den < 1 || rate.den > DEN_MAX || rate.divisor < 0)
        return false;
    double value = ratio_value((struct ratio){rate.num, rate.den});
    if (rate.divisor)
        return rate.divisor <= DIVISOR_MAX && value <= MARGIN_MAX;
    return rate.num == 0 || (value >= FPS_MIN && value <= FPS_MAX);
}

struct ratio rate_resolve(struct rate_spec rate, uint32_t refresh_uhz)
{
    if (!rate.divisor)
        return (struct ratio){rate.num, rate.den};
    int64_t margin_uhz = rate.num * MICROHERTZ / rate.den;
    struct ratio cap = {refresh_uhz - margin_uhz * rate.divisor, MICROHERTZ * rate.divisor};
    return ratio_value(cap) >= FPS_MIN ? cap : (struct ratio){0, 1};
}
