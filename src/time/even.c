#include "time/even.h"

/* Frames have a cadence if the middle half of this many, or more, differ by less than a fifth. */
#define CADENCE_FRAMES 12
#define CADENCE_PARTS 5
/* An estimated period is changed by this part of the clock's lag, and by at most this part of
 * itself, so that its error does not add up to a double step. */
#define SLEW_PARTS 128
#define SLEW_MAX_PARTS 500

static int64_t middle_mean(const struct samples *samples)
{
    int64_t sum_ns = 0;
    int from = samples->count / 4;
    for (int i = from; i < samples->count - from; i++)
        sum_ns += samples->by_size[i];
    return sum_ns / (samples->count - 2 * from);
}

/* A game that misses its cap may be steady too, but only vsync makes it wait in the present. */
struct even_period even_find_period(struct even_cadence *cadence, int64_t interval_ns,
                                    int64_t swap_ns, int64_t cap_ns)
{
    const struct samples *intervals = &cadence->intervals;
    samples_add(&cadence->intervals, interval_ns);
    samples_add(&cadence->swaps, swap_ns);
    int64_t usual_ns = middle_mean(intervals);
    int quarter = intervals->count / 4;
    int64_t spread_ns =
        intervals->by_size[intervals->count - 1 - quarter] - intervals->by_size[quarter];
    bool is_steady = intervals->count >= CADENCE_FRAMES && usual_ns >= NS_PER_MS &&
                     spread_ns < usual_ns / CADENCE_PARTS;
    bool is_synced = cap_ns == 0 || (usual_ns > cap_ns + cap_ns / 50 &&
                                     middle_mean(&cadence->swaps) > usual_ns / 4);
    return is_steady && is_synced ? (struct even_period){usual_ns, true}
                                  : (struct even_period){cap_ns, false};
}

/* Returns the time that the clock would show if frames had never held or moved it. */
static int64_t natural_ns(const struct timeline *timeline, struct moment now)
{
    return now.game.ns + now.withheld_ns - timeline->offset_ns + timeline->steps.even_offset_ns;
}

/* A step leaves the clock between a quarter of a period ahead and three quarters behind. So a frame
 * that is a little late, and is made up for by the next, changes no dt. */
struct even_step even_next_step(struct timeline *timeline, struct even_period period,
                                int64_t max_dt_ns, real_clock clock)
{
    struct timeline_steps *steps = &timeline->steps;
    struct moment now = timeline_read(timeline, clock);
    int64_t period_ns = max64((int64_t)((double)period.ns * now.speed + 0.5), 1);
    int64_t from_ns = steps->frame_start_ns ? steps->frame_start_ns : now.game.ns;
    if (!even_is_on(timeline)) {
        int64_t first_ns = steps->frame_start_ns ? from_ns + period_ns : from_ns;
        steps->even_offset_ns = timeline->offset_ns + first_ns - now.game.ns - now.withheld_ns;
    }
    steps->even_period_ns = period_ns;
    steps->even_may_lag = max_dt_ns != 0;

    int64_t due_ns = natural_ns(timeline, now) - from_ns;
    int64_t dt_ns = max64((due_ns + period_ns / 4) / period_ns, 1) * period_ns;
    if (max_dt_ns && dt_ns > max_dt_ns) {
        dt_ns = max_dt_ns < period_ns ? max_dt_ns : max_dt_ns / period_ns * period_ns;
        steps->even_offset_ns -= due_ns - dt_ns;
        return (struct even_step){dt_ns, 0};
    }
    int64_t lag_ns = due_ns - dt_ns;
    if (period.is_estimate)
        dt_ns +=
            clamp64(lag_ns / SLEW_PARTS, -period_ns / SLEW_MAX_PARTS, period_ns / SLEW_MAX_PARTS);
    int64_t ahead_ns = min64(-lag_ns - period_ns * 3 / 2, period_ns);
    return (struct even_step){dt_ns, timeline_real_span(ahead_ns, now.speed)};
}

void even_stop(struct timeline *timeline)
{
    timeline->steps.even_period_ns = 0;
}

bool even_follow(struct timeline *timeline, struct moment now, real_clock clock)
{
    struct timeline_steps *steps = &timeline->steps;
    int64_t period_ns = steps->even_period_ns;
    if (period_ns <= 0 || steps->even_may_lag || now.withheld_ns == 0 ||
        natural_ns(timeline, now) - now.game.ns < 2 * period_ns - period_ns / 8)
        return false;
    int64_t ticket = timeline_lock(timeline, clock);
    if (!ticket)
        return false;
    now = timeline_read(timeline, clock);
    int64_t periods = (natural_ns(timeline, now) - now.game.ns - period_ns / 2) / period_ns;
    if (periods > 0 && even_is_on(timeline)) {
        struct game_time to = {now.game.ns + periods * period_ns};
        timeline_allow(timeline, to, to, clock);
        steps->frame_start_ns += periods * period_ns;
    }
    timeline_unlock(timeline, ticket);
    return periods > 0;
}
