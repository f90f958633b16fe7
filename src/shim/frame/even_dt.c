#include "shim/frame/even_dt.h"

#include "shim/frame/surface.h"
#include "shim/session/message.h"

/* A game that has had no period for this long is told so. */
#define PATIENCE_NS (3 * NS_PER_S)

/* This flag locks the variables after it. */
static atomic_flag busy = ATOMIC_FLAG_INIT;
static struct even_cadence cadence;
static struct real_time last_period;

struct even_period even_dt_period(const struct frame *frame, struct real_time now)
{
    const struct surface *surface = frame->surface;
    struct even_period period = {0};
    if (!surface->live.options.even_dt)
        return period;
    if (surface->live.options.dt_ns) {
        message(MESSAGE_NOTICE, "even-dt has no effect while dt is set");
        return period;
    }
    period.ns = surface->pacer.period_ns;
    if (surface->presented.real.ns == 0 || atomic_flag_test_and_set(&busy))
        return period;
    period = even_find_period(&cadence, now.ns - surface->presented.real.ns,
                              now.ns - frame->submitted.ns, period.ns);
    if (period.ns || cadence.intervals.count < SAMPLES_MAX)
        last_period = now;
    else if (now.ns - last_period.ns > PATIENCE_NS)
        message(MESSAGE_NOTICE, "even-dt has no effect while the frame rate is neither capped nor "
                                "held by vsync. Add --fps or --vsync on");
    atomic_flag_clear(&busy);
    return period;
}
