#include "cli/control/top_history.h"

#include <math.h>

#include "analysis/frames/percentile.h"

void history_catch_up(struct history *history, const struct recent *recent)
{
    uint64_t count = recent->count;
    if (count - history->seen > RECENT_FRAMES)
        history->seen = count > RECENT_FRAMES ? count - RECENT_FRAMES : 0;
    while (history->seen < count)
        history->ms[history->count++ % HISTORY_FRAMES] =
            (float)recent_ns(recent, history->seen++) / NS_PER_MS;
}

static bool has(const struct history *history, uint64_t back)
{
    return back < history->count && back < HISTORY_FRAMES;
}

static float back_ms(const struct history *history, uint64_t back)
{
    return history->ms[(history->count - 1 - back) % HISTORY_FRAMES];
}

struct history_figures history_figures(const struct history *history)
{
    static double ms[HISTORY_FRAMES];
    size_t count = 0;
    double total_ms = 0;
    for (; has(history, count) && total_ms < HISTORY_SECONDS * 1e3; count++)
        total_ms += ms[count] = back_ms(history, count);
    percentile_sort(ms, count);
    return (struct history_figures){count ? 1e3 * (double)count / total_ms : NAN,
                                    1e3 / percentile_of(ms, count, 0.99),
                                    1e3 / percentile_of(ms, count, 0.999),
                                    percentile_of(ms, count, 0.5), percentile_of(ms, count, 1)};
}

void history_columns(const struct history *history, double *columns, int count)
{
    double column_ms = HISTORY_SECONDS * 1e3 / count;
    double ago_ms = 0;
    for (int i = 0; i < count; i++)
        columns[i] = NAN;
    for (uint64_t back = 0; has(history, back) && ago_ms < HISTORY_SECONDS * 1e3; back++) {
        double ms = back_ms(history, back);
        int last = (int)fmin((ago_ms + ms * 0.999) / column_ms, count - 1);
        for (int i = (int)(ago_ms / column_ms); i <= last; i++)
            columns[count - 1 - i] = fmax(columns[count - 1 - i], ms);
        ago_ms += ms;
    }
}
