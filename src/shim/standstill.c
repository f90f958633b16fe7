#include "shim/standstill.h"

#include <linux/futex.h>
#include <sys/syscall.h>

#include "core/pause.h"
#include "os/clock.h"
#include "shim/delay.h"
#include "shim/next.h"
#include "shim/quit_watch.h"
#include "shim/steering.h"
#include "shim/timer_table.h"

#define LOOK_NS (50 * NS_PER_MS)
#define LEASE_NS NS_PER_S
#define UNCAPPED_STEP_NS (NS_PER_S / 60)

static void nap(void)
{
    struct real_time now = clock_now();
    delay_roughly((struct real_time){now.ns + NS_PER_MS}, now);
}

void standstill_stop_clock(void)
{
    clock_bend(session.timeline);
    timer_table_attend(false);
    while (!stepper_halt(session.timeline, clock_now))
        nap();
}

/* Were this process to die here, the leases would run out and the launch's clock go on. */
static void stand(struct surface *surface)
{
    struct page *page = session.page;
    bool watches = quit_watch_begin();
    while (page->orders.pause == PAUSE_STANDING) {
        session.timeline->heard_ns = page->readings.standing_until_ns = clock_now().ns + LEASE_NS;
        /* The rules against hangs free the clock if the whole process was stopped for a while. */
        if (session.timeline->ceiling_ns == NO_CEILING)
            standstill_stop_clock();
        next.syscall(SYS_futex, &page->orders.pause, FUTEX_WAIT, PAUSE_STANDING,
                     &(struct timespec){0, LOOK_NS});
        steering_follow(surface);
        if (watches)
            quit_watch_look();
    }
    if (watches)
        quit_watch_end();
    page->readings.standing_until_ns = 0;
    session.timeline->heard_ns = clock_now().ns;
}

static int64_t step_ns(const struct options *options)
{
    /* Whoever steps from a terminal has the game in the background. */
    struct circumstances focused = page_circumstances(session.page, clock_now());
    focused.in_background = false;
    struct ratio cap = options_cap(options, focused);
    if (options->dt_ns)
        return options->dt_ns;
    return cap.num ? NS_PER_S * cap.den / cap.num : UNCAPPED_STEP_NS;
}

bool standstill_hold(struct surface *surface)
{
    _Atomic uint32_t *state = &session.page->orders.pause;
    bool has_stepped = surface->options.dt_ns; /* at the present, as at every other */
    bool stood = false;
    bool steps;
    while (!(steps = pause_take_step(state)) && *state != PAUSE_OFF) {
        stand(surface);
        stood = true;
    }
    if (steps && !has_stepped)
        stepper_frame(&this_thread.stepper, session.timeline, step_ns(&surface->options),
                      surface->options.max_dt_ns, clock_now);
    while (!steps && !(has_stepped && surface->options.dt_ns) &&
           !stepper_release(&this_thread.stepper, session.timeline, clock_now))
        nap();
    return stood;
}
