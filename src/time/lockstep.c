#include "time/lockstep.h"

#include <stdlib.h>

/* Some presenters spin while they have nothing to draw, so their work has a limit too. */
static const struct patience for_expected = {.idle_ns = 250 * NS_PER_MS,
                                             .total_ns = 600 * NS_PER_MS};
static const struct patience for_possible = {.idle_ns = 100 * NS_PER_MS,
                                             .total_ns = 250 * NS_PER_MS};
/* A game that has missed this many presents in a row runs its loop without drawing. */
#define MISSES_MAX 3
static const struct patience for_unlikely = {.idle_ns = NS_PER_MS, .total_ns = 2 * NS_PER_MS};
static const struct patience for_begun = {.idle_ns = NS_FOREVER, .total_ns = NS_FOREVER};
static const struct patience for_yield = {.idle_ns = NS_FOREVER, .total_ns = 50 * NS_PER_MS};

/* No queue is this long, so a presenter that gives so many presents does not wait for frames. */
#define DRAIN_MAX 8
/* A new beat lies elsewhere in the frame, so its first turns are not held against it. */
#define SETTLING_BEATS 2
/* Habits are compared over at least this many frames. */
#define COMPARED_FRAMES (ELECTION_FRAMES / 2)
#define CHOOSING_FRAMES (2 * ELECTION_FRAMES)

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
    return presenter && driver->observer->look(presenter).can_run;
}

/* Before the first present, the presenter is found as a helper of the driver's. */
static struct watch watch_presenter(const struct probe_clock_user *driver)
{
    int32_t presenter = driver->clock->presenter;
    return watch_begin(presenter ? presenter : driver->id, 0, driver->now());
}

static bool is_late(struct watch *watch, const struct probe_clock_user *driver,
                    struct patience patience)
{
    struct real_time now = driver->now();
    driver->clock->moving_until_ns = now.ns;
    return watch_check(watch, driver->observer, patience, now) != WATCH_GOES_ON;
}

static bool await_present(struct lockstep *lockstep, const struct probe_clock_user *driver,
                          struct patience patience)
{
    struct watch watch = watch_presenter(driver);
    for (;; driver->nap()) {
        bool is_presenting = lockstep->is_presenting;
        if (lockstep->presents != lockstep->taken)
            return true;
        /* The driver may have been held up in its look, while the present began or even ended. */
        if (is_late(&watch, driver, is_presenting ? for_begun : patience) &&
            is_presenting == lockstep->is_presenting)
            return lockstep->presents != lockstep->taken;
    }
}

void lockstep_yield(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    uint32_t presents = lockstep->presents;
    lockstep->may_have_frame = true;
    if (presents != lockstep->yielded_at || !lockstep->yielding.thread) {
        lockstep->yielding = watch_presenter(driver);
        lockstep->has_yielded_enough = false;
    }
    lockstep->yielded_at = presents;
    if (lockstep->has_yielded_enough || lockstep->vain_yields == MISSES_MAX)
        return;
    while (lockstep->presents == presents && (lockstep->is_presenting || presenter_runs(driver))) {
        driver->nap();
        if (is_late(&lockstep->yielding, driver, for_yield)) {
            lockstep->has_yielded_enough = true;
            lockstep->vain_yields += !lockstep->is_presenting;
            return;
        }
    }
}

void lockstep_note_limiter(struct lockstep *lockstep, const struct voter *voter)
{
    lockstep->may_have_frame |= voter->habits.wakes == 0;
}

void lockstep_await_first(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    if (lockstep->has_awaited_first)
        return;
    lockstep->has_awaited_first = true;
    await_present(lockstep, driver, for_expected);
    lockstep->taken = lockstep->presents;
}

static bool take_present(struct lockstep *lockstep, const struct probe_clock_user *driver,
                         struct patience patience)
{
    if (!await_present(lockstep, driver, lockstep->misses < MISSES_MAX ? patience : for_unlikely)) {
        lockstep->misses += lockstep->misses < MISSES_MAX;
        return false;
    }
    lockstep->taken = lockstep->presents;
    lockstep->misses = 0;
    return true;
}

void lockstep_before_moving(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    /* Without a beat, a thread that wakes another and then waits has most likely made a frame. */
    if (lockstep->driver != driver->id && lockstep->may_have_frame)
        take_present(lockstep, driver, for_possible);
    else if (lockstep->driver == driver->id && lockstep->is_drained && !lockstep->limits_first)
        lockstep->limits_first = !await_present(lockstep, driver, for_possible);
    lockstep->may_have_frame = false;
}

static void drain(struct lockstep *lockstep, const struct probe_clock_user *driver)
{
    for (int i = 0; i < DRAIN_MAX && await_present(lockstep, driver, for_possible); i++)
        lockstep->taken = lockstep->presents;
    lockstep->is_drained = true;
}

enum lockstep_frame lockstep_end_frame(struct lockstep *lockstep,
                                       const struct probe_clock_user *driver)
{
    if (lockstep->driver != driver->id) {
        lockstep_restart(lockstep);
        lockstep->driver = driver->id;
        drain(lockstep, driver);
        return FRAME_GOES_ON;
    }
    uint32_t taken = lockstep->taken;
    int misses = lockstep->misses;
    bool is_settled = lockstep->steady_beats == SETTLING_BEATS;
    if (!take_present(lockstep, driver, for_expected)) {
        /* If that present is only late, the presenter is a frame behind from now on. */
        lockstep->is_drained = false;
        lockstep->is_irregular |= is_settled;
        lockstep->steady_beats = 0;
        return misses < MISSES_MAX ? FRAME_GOES_ON : FRAME_UNSHOWN;
    }
    lockstep->is_irregular |= lockstep->taken - taken > 1 && lockstep->steady_beats > 0;
    lockstep->steady_beats += !is_settled;
    if (!lockstep->is_drained)
        drain(lockstep, driver);
    return FRAME_SHOWN;
}

/* Returns the habits with those that are no beat counted as never done. */
static struct habits steady_habits(struct lockstep *lockstep, const struct voter *voter,
                                   uint32_t frames)
{
    struct habits habits = voter->habits;
    for (struct habit *habit = habits.table; habit < habits.table + HABITS_MAX; habit++) {
        /* Whether a thread has to wake another often depends on which of them was quicker. */
        if (habit->key && habit->act == ACT_WAKE && llabs((int64_t)habit->count - frames) > 1)
            site_set_add(&lockstep->unsteady, habit->key);
        if (site_set_has(&lockstep->unsteady, habit->key))
            habit->count = 0;
    }
    return habits;
}

static void follow_beat(struct lockstep *lockstep, uint32_t beat)
{
    lockstep->beat = beat;
    lockstep->steady_beats = 0;
    lockstep->is_drained = lockstep->limits_first = lockstep->is_irregular = false;
}

static void choose_beat(struct lockstep *lockstep, struct voter *voter, uint32_t frames)
{
    if (lockstep->is_irregular)
        site_set_add(&lockstep->unsteady, voter->beat);
    lockstep->is_irregular = false;
    struct habits habits = steady_habits(lockstep, voter, frames);
    uint32_t best = habits_find_beat(&habits, frames);
    if (best == 0) {
        lockstep->unsteady.count = 0;
    } else if (best != voter->beat) {
        voter->beat = best;
        voter->drift = 0;
        follow_beat(lockstep, best);
    }
}

/* The election has chosen this beat from counts that took in the frames in the game's queue, which
 * have been drained by now. So the counts start again. */
static void adopt_beat(struct lockstep *lockstep, struct voter *voter, uint32_t presents)
{
    if (lockstep->beat)
        follow_beat(lockstep, voter->beat);
    lockstep->beat = voter->beat;
    lockstep->frames = 0;
    habits_forget(&voter->habits);
    voter->since = presents;
}

void lockstep_check_beat(struct lockstep *lockstep, struct voter *voter, uint32_t presents)
{
    if (voter->beat != lockstep->beat)
        adopt_beat(lockstep, voter, presents);
    uint32_t frames = presents - voter->since;
    bool is_choosing = lockstep->frames < CHOOSING_FRAMES;
    lockstep->frames += is_choosing;
    /* The election would skip the beats of quick frames after a slow one, as turns of a loop. */
    voter->works &= !is_choosing;
    if (frames >= COMPARED_FRAMES && (is_choosing || lockstep->is_irregular))
        choose_beat(lockstep, voter, frames);
}

void lockstep_restart(struct lockstep *lockstep)
{
    lockstep->misses = lockstep->steady_beats = lockstep->frames = lockstep->unsteady.count = 0;
    lockstep->is_drained = lockstep->limits_first = lockstep->is_irregular = false;
    lockstep->vain_yields = 0;
    lockstep->beat = 0;
}
