#include "core/pacer.h"

#define SPIN_MAX_NS (500 * NS_PER_US)
#define WORK_MARGIN_NS (200 * NS_PER_US)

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

struct real_time pacer_ready(struct pacer *pacer, enum pace pace, struct real_time now)
{
    if (pacer->period_ns == 0)
        return now;
    if (pacer->released_ns == 0) {
        pacer->deadline_ns = now.ns + pacer->period_ns;
        return (struct real_time){pacer->deadline_ns};
    }
    window_add(&pacer->work, now.ns - pacer->released_ns);
    if (now.ns - pacer->deadline_ns >= pacer->period_ns) {
        pacer->deadline_ns = now.ns;
        /* Here the grid is for the starts of frames, and the next present is to be a period away.
         */
        if (pace == PACE_LATENCY)
            pacer->deadline_ns +=
                max64(pacer->period_ns - window_longest(&pacer->work, WINDOW_SIZE), 0);
    }
    return pace == PACE_LATENCY ? now : (struct real_time){pacer->deadline_ns};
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
        release_ns = pacer->deadline_ns - window_longest(&pacer->work, 2) - WORK_MARGIN_NS;
    pacer->released_ns = max64(release_ns, now.ns);
    return (struct real_time){pacer->released_ns};
}

struct real_time pacer_wake_time(const struct pacer *pacer, struct real_time until)
{
    return (struct real_time){until.ns - min64(window_longest(&pacer->oversleep, 4), SPIN_MAX_NS)};
}

void pacer_woke(struct pacer *pacer, int64_t late_ns)
{
    window_add(&pacer->oversleep, late_ns);
}
