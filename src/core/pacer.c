#include "core/pacer.h"

#define SPIN_MAX_NS (250 * NS_PER_US)
#define SPIN_OUTLIERS 4
#define WORK_SPIKES 4
#define WORK_MARGIN_NS (150 * NS_PER_US)
#define WORK_MARGIN_MAX_NS (500 * NS_PER_US)
#define LOOK_STEP_MIN_NS (150 * NS_PER_US)

void pacer_set_cap(struct pacer *pacer, struct ratio fps)
{
    if (fps.num == pacer->fps.num && fps.den == pacer->fps.den)
        return;
    int64_t period_ns = fps.num ? NS_PER_S * fps.den / fps.num : 0;
    if (pacer->period_ns == 0)
        pacer->released_ns = 0;
    pacer->deadline_ns += period_ns - pacer->period_ns;
    pacer->fps = fps;
    pacer->period_ns = period_ns;
    pacer->period_rest = fps.num ? NS_PER_S * fps.den % fps.num : 0;
    pacer->carry = 0;
}

static int64_t usual_work_ns(const struct pacer *pacer)
{
    return window_longest(&pacer->work, WINDOW_SIZE);
}

/* Covers the tail of work that varies, but not rare spikes: to be ready for those would add their
 * lag to every frame. The margin grows with the tail, whose end is less likely to have been seen.
 */
static int64_t predicted_work_ns(const struct pacer *pacer)
{
    int64_t bulk_ns = window_longest(&pacer->work, WORK_SPIKES);
    int64_t spread_ns = bulk_ns - usual_work_ns(pacer);
    int64_t longest_ns = min64(window_longest(&pacer->work, 1), bulk_ns + spread_ns / 2);
    return longest_ns + min64(WORK_MARGIN_NS + spread_ns / 8, WORK_MARGIN_MAX_NS);
}

struct real_time pacer_ready(struct pacer *pacer, enum pace pace, struct real_time now)
{
    pacer->ready_ns = now.ns;
    if (pacer->period_ns == 0)
        return now;
    /* A window's first frame takes a period too, so that no row of its log is above the cap. */
    bool is_first = pacer->released_ns == 0;
    struct real_time due = {is_first ? now.ns + pacer->period_ns : now.ns};
    if (!is_first && now.ns - pacer->deadline_ns < pacer->period_ns)
        return pace == PACE_LATENCY ? now : (struct real_time){pacer->deadline_ns};
    pacer->deadline_ns = due.ns;
    /* Here the grid is for the starts of frames; the next present is to be a period away. */
    if (pace == PACE_LATENCY)
        pacer->deadline_ns += max64(pacer->period_ns - usual_work_ns(pacer), 0);
    return due;
}

struct real_time pacer_next_look(const struct pacer *pacer, struct real_time now)
{
    int64_t step_ns = max64((now.ns - pacer->ready_ns) / 8, LOOK_STEP_MIN_NS);
    return (struct real_time){
        max64(now.ns + step_ns, pacer->ready_ns + pacer->gpu_floor_ns * 3 / 4)};
}

void pacer_drawn(struct pacer *pacer, struct real_time now, bool in_time)
{
    if (pacer->period_ns == 0 || pacer->released_ns == 0)
        return;
    int64_t work_ns = now.ns - pacer->released_ns;
    window_add(&pacer->work, in_time ? work_ns : work_ns * 5 / 4);
    pacer->gpu_floor_ns = min64(now.ns - pacer->ready_ns, pacer->gpu_floor_ns + LOOK_STEP_MIN_NS);
}

static void advance_deadline(struct pacer *pacer)
{
    pacer->deadline_ns += pacer->period_ns;
    pacer->carry += pacer->period_rest;
    if (pacer->carry >= pacer->fps.num) {
        pacer->carry -= pacer->fps.num;
        pacer->deadline_ns++;
    }
}

struct real_time pacer_presented(struct pacer *pacer, enum pace pace, struct real_time now)
{
    if (pacer->period_ns == 0)
        return now;
    int64_t release_ns = pace == PACE_LATENCY ? pacer->deadline_ns : now.ns;
    advance_deadline(pacer);
    if (pace == PACE_AUTO && pacer->work.count > 0)
        release_ns = pacer->deadline_ns - predicted_work_ns(pacer);
    pacer->released_ns = max64(release_ns, now.ns);
    return (struct real_time){pacer->released_ns};
}

struct real_time pacer_wake_time(const struct pacer *pacer, struct real_time until)
{
    return (struct real_time){until.ns -
                              min64(window_longest(&pacer->oversleep, SPIN_OUTLIERS), SPIN_MAX_NS)};
}

void pacer_woke(struct pacer *pacer, int64_t late_ns)
{
    window_add(&pacer->oversleep, late_ns);
}
