#include "shim/frame/cap.h"

#include "shim/control/pause.h"
#include "shim/control/steering.h"
#include "shim/host/delay.h"
#include "shim/libc/clocks.h"

#define DOZE_NS (20 * NS_PER_MS)
#define PAUSE_DELAY_MAX_NS (200 * NS_PER_MS)

static bool is_drawn(struct frame *frame)
{
    this_thread.in_driver++;
    bool drawn = !frame->fence || frame->api->is_drawn(frame);
    this_thread.in_driver--;
    return drawn;
}

/* A frame is not shown until the GPU has drawn it, so that time is part of its work. Looking now
 * and then costs less than a blocking wait, in which some drivers spin. */
static struct real_time watch_gpu(struct frame *frame, struct real_time now, struct real_time limit)
{
    struct pacer *pacer = &frame->surface->pacer;
    bool drawn;
    while (!(drawn = is_drawn(frame)) && now.ns < limit.ns)
        now =
            delay_roughly((struct real_time){min64(pacer_next_look(pacer, now).ns, limit.ns)}, now);
    pacer_drawn(pacer, now, drawn);
    if (!frame->fence)
        return now;
    this_thread.in_driver++;
    frame->api->drop_fence(frame);
    this_thread.in_driver--;
    return clock_now();
}

/* Sleeps through most of a long wait, so that a new cap or a pause need not wait for its end.
 * Returns when that is. */
static struct real_time doze(struct surface *surface, struct real_time until, struct real_time *now)
{
    while (until.ns - now->ns > 2 * DOZE_NS) {
        *now = delay_roughly((struct real_time){now->ns + DOZE_NS}, *now);
        if (session.page->pause.state == PAUSE_HOLDING && until.ns - now->ns > PAUSE_DELAY_MAX_NS) {
            pacer_restart(&surface->pacer, *now);
            return *now;
        }
        steering_follow(surface);
        until = pacer_recap(&surface->pacer, steering_cap(surface, *now), until, *now);
        clocks_expect_frame(until);
    }
    return until;
}

void cap_before_present(struct frame *frame, enum pace pace)
{
    struct pacer *pacer = &frame->surface->pacer;
    struct real_time ready = clock_now();
    struct real_time due = pacer_ready(pacer, pace, ready);
    clocks_expect_frame(due);
    struct real_time now = watch_gpu(frame, ready, pacer_wake_time(pacer, due));
    due = doze(frame->surface, due, &now);
    frame->submitted = delay_exactly(pacer, due, now);
    frame->waited_ns = frame->submitted.ns - ready.ns;
}

struct real_time cap_after_present(struct surface *surface, enum pace pace, struct real_time now,
                                   bool pauses)
{
    struct real_time release = pacer_presented(&surface->pacer, pace, now);
    surface->was_paused = pauses && standstill_hold(surface);
    if (surface->was_paused) {
        now = clock_now();
        pacer_restart(&surface->pacer, now);
        return now;
    }
    clocks_expect_frame(release);
    release = doze(surface, release, &now);
    return pace == PACE_LATENCY ? delay_exactly(&surface->pacer, release, now)
                                : delay_roughly(release, now);
}
