#include "shim/frame/cap.h"

#include "base/clock.h"
#include "ipc/page_steering.h"
#include "shim/control/steering.h"
#include "shim/host/callers.h"
#include "shim/host/delay.h"
#include "shim/time/mode_stepped.h"

/* A long wait looks this often for a new cap or a pause. */
#define LOOK_NS (20 * NS_PER_MS)
/* A pause cuts a wait short if more than this is left of it. */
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
 * Returns that end, which a new cap moves. */
static struct real_time sleep_most(struct surface *surface, struct real_time until,
                                   struct real_time *now)
{
    while (until.ns - now->ns > 2 * LOOK_NS) {
        *now = delay_roughly((struct real_time){now->ns + LOOK_NS}, *now);
        if (pause_is_holding(page_pause(session_page())) &&
            until.ns - now->ns > PAUSE_DELAY_MAX_NS) {
            pacer_restart(&surface->pacer, *now);
            return *now;
        }
        steering_follow(&surface->live);
        until = pacer_recap(&surface->pacer, steering_cap(&surface->live, *now), until, *now);
        mode_stepped_expect_frame(until);
    }
    return until;
}

void cap_before_present(struct frame *frame, enum pace pace)
{
    struct pacer *pacer = &frame->surface->pacer;
    struct real_time ready = clock_now();
    struct real_time due = pacer_ready(pacer, pace, ready);
    mode_stepped_expect_frame(due);
    struct real_time now = watch_gpu(frame, ready, pacer_wake_time(pacer, due));
    due = sleep_most(frame->surface, due, &now);
    frame->submitted = delay_exactly(pacer, due, now);
    frame->waited_ns = frame->submitted.ns - ready.ns;
}

struct real_time cap_after_present(struct surface *surface, enum pace pace,
                                   struct real_time release)
{
    struct real_time now = surface->presented.real;
    mode_stepped_expect_frame(release);
    release = sleep_most(surface, release, &now);
    return pace == PACE_LATENCY ? delay_exactly(&surface->pacer, release, now)
                                : delay_roughly(release, now);
}
