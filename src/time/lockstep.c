#include "time/lockstep.h"

/* The driver gives up on a present when the presenter has been asleep for `idle_ns`, and in any
 * case after `total_ns`, because some presenters spin while they have nothing to draw. */
struct patience {
    int64_t idle_ns;
    int64_t total_ns;
};

static const struct patience for_expected = {250 * NS_PER_MS, 2 * NS_PER_S};
static const struct patience for_possible = {100 * NS_PER_MS, 250 * NS_PER_MS};
/* A game that has missed this many presents in a row runs its loop without drawing. */
#define MISSES_MAX 3
static const struct patience for_unlikely = {NS_PER_MS, 2 * NS_PER_MS};

/* Nor does the driver wait for longer than this on a present that has begun. */
#define PRESENT_MAX_NS (10 * NS_PER_S)
#define LOOK_NS NS_PER_MS
#define YIELD_MAX_NS (50 * NS_PER_MS)
/* No queue is this long, so a presenter that gives so many presents does not wait for frames. */
#define DRAIN_MAX 8

void lockstep_present_begins(struct lockstep *lockstep, struct game_time now)
{
    lockstep->shown_ns = now.ns;
    lockstep->is_presenting = true;
}

void lockstep_present_ends(struct lockstep *lockstep)
{
    lockstep->presents++;
    lockstep->is_presenting = false;
}

static bool presenter_runs(const struct probe_clock_user *driver)
{
    int32_t presenter = driver->clock->presenter;
    return presenter && driver->is_running(presenter);
}

static bool await_present(struct lockstep *lockstep, const struct probe_clock_user *driver,
                          struct patience patience)
{
    int64_t start_ns = driver->now().ns;
    int64_t looked_ns = start_ns;
    int64_t active_ns = start_ns;
    for (;; driver->nap()) {
        bool is_presenting = lockstep->is_presenting;
        if (lockstep->presents != lockstep->taken)
            return true;
        int64_t now_ns = driver->now().ns;
        driver->clock->moving_until_ns = now_ns;
        if (now_ns - looked_ns >= LOOK_NS) {
            looked_ns = now_ns;
            active_ns = presenter_runs(driver) ? now_ns : active_ns;
        }
        bool is_late =
            now_ns - active_ns > patience.idle_ns || now_ns - start_ns > patience.total_ns;
        if (is_presenting ? now_ns - start_ns > PRESENT_MAX_NS : is_late)
            return false;
    }
}

void lockstep_yield(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    uint32_t presents = lockstep->presents;
    if (presents != lockstep->yielded_at)
        lockstep->yielded_ns = 0;
    lockstep->yielded_at = presents;
    while (lockstep->yielded_ns < YIELD_MAX_NS && lockstep->presents == presents &&
           presenter_runs(driver)) {
        int64_t before_ns = driver->now().ns;
        driver->nap();
        lockstep->yielded_ns += driver->now().ns - before_ns;
    }
}

void lockstep_before_moving(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    if (lockstep->driver == driver->id && lockstep->is_drained && !lockstep->limits_first)
        lockstep->limits_first = !await_present(lockstep, driver, for_possible);
}

static void drain(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    for (int i = 0; i < DRAIN_MAX && await_present(lockstep, driver, for_possible); i++)
        lockstep->taken = lockstep->presents;
    lockstep->is_drained = true;
}

bool lockstep_end_frame(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    if (lockstep->driver != driver->id) {
        lockstep_restart(lockstep);
        lockstep->driver = driver->id;
    }
    if (!await_present(lockstep, driver,
                       lockstep->misses < MISSES_MAX ? for_expected : for_unlikely)) {
        /* If that present is only late, the presenter is a frame behind from now on. */
        lockstep->is_drained = false;
        lockstep->misses += lockstep->misses < MISSES_MAX;
        return false;
    }
    lockstep->taken = lockstep->presents;
    lockstep->misses = 0;
    if (!lockstep->is_drained)
        drain(lockstep, driver);
    return true;
}

void lockstep_restart(struct lockstep *lockstep)
{
    lockstep->misses = 0;
    lockstep->is_drained = lockstep->limits_first = false;
}
