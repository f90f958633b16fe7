#include "time/forecast.h"

#include <stdlib.h>

#include "base/units.h"

/* The prediction covers all recent frames' work except this many, and adds a margin. */
#define SPIKES 4
#define MARGIN_NS (150 * NS_PER_US)
#define MARGIN_MAX_NS (500 * NS_PER_US)
/* A spike takes this much longer than was allowed for. One that comes by the clock may be a frame
 * early or late. */
#define SPIKE_MIN_NS NS_PER_MS
#define GAP_TOLERANCE 1
#define GAP_MAX 10000

int64_t forecast_usual_ns(const struct forecast *forecast)
{
    return samples_longest(&forecast->work, SAMPLES_MAX);
}

/* This allows for work that varies, but not for rare spikes, since being ready for those would add
 * lag to every frame. The more the work varies, the wider is the margin. */
static int64_t bulk_ns(const struct forecast *forecast)
{
    int64_t most_ns = samples_longest(&forecast->work, SPIKES);
    int64_t spread_ns = most_ns - forecast_usual_ns(forecast);
    int64_t longest_ns = min64(samples_longest(&forecast->work, 1), most_ns + spread_ns / 2);
    return longest_ns + min64(MARGIN_NS + spread_ns / 8, MARGIN_MAX_NS);
}

void forecast_add(struct forecast *forecast, int64_t work_ns)
{
    forecast->since_spike += forecast->since_spike < GAP_MAX;
    if (forecast->work.count > 0 && work_ns > bulk_ns(forecast) + SPIKE_MIN_NS) {
        bool is_on_time = abs(forecast->since_spike - forecast->spike_gap) <= GAP_TOLERANCE;
        bool is_stray = forecast->spikes_recur && forecast->since_spike < forecast->spike_gap;
        if (is_on_time || !is_stray) {
            forecast->spikes_recur = is_on_time && forecast->since_spike > 2 * GAP_TOLERANCE + 1;
            forecast->spike_gap = forecast->since_spike;
            forecast->spike_ns = work_ns;
            forecast->since_spike = 0;
        }
    }
    forecast->last_ns = work_ns;
    samples_add(&forecast->work, work_ns);
}

/* A long frame may be the first of a heavier scene, so the next is allowed as long. */
int64_t forecast_next_ns(const struct forecast *forecast)
{
    bool spike_is_due = forecast->spikes_recur &&
                        abs(forecast->since_spike + 1 - forecast->spike_gap) <= GAP_TOLERANCE;
    int64_t long_ns =
        spike_is_due ? max64(forecast->spike_ns, forecast->last_ns) : forecast->last_ns;
    return max64(bulk_ns(forecast), long_ns + MARGIN_NS);
}
