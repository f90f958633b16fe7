#include "shim/time/timer_table.h"

#include <stdlib.h>

#include "shim/host/delay.h"
#include "shim/host/next.h"
#include "shim/session/background.h"
#include "shim/time/game_clock.h"
#include "shim/time/modes.h"

/* Further timers run at the speed at which they were armed. */
#define TIMERS 256
/* A timer is left alone if it is due within this of the right time. */
#define TOLERANCE_NS (200 * NS_PER_US)
/* A signal that is not taken within this is one that the game has blocked. */
#define DELIVERY_NS (5 * NS_PER_MS)
#define RETRY_NS (20 * NS_PER_US)

struct timer {
    const struct timer_kind *kind; /* NULL if the slot is free */
    intptr_t id;
    struct game_time due;
    int64_t interval_ns;
    struct real_time natural_due; /* when it would fire if the clock had no ceiling */
    struct real_time real_due;    /* what the kernel was told */
    int64_t real_interval_ns;
};

static struct timer timers[TIMERS];
static _Atomic int slots_used;
static atomic_flag busy = ATOMIC_FLAG_INIT;
/* The process that the table belongs to, or 0 before our constructor has run. */
static _Atomic pid_t owner;

static void run_thread(void);
static struct background job = {.name = "tickwarp-timers", .run = run_thread};

/* Signals are blocked, because their handlers arm timers. Returns false in a child for which no
 * fork handler has run, as after _Fork or clone. The table is its parent's, and a thread that the
 * child lacks may hold the lock. Such a child's timers run at the speed at which they
 * were armed. */
static bool lock(sigset_t *before)
{
    if (owner && owner != getpid())
        return false;
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, before);
    while (atomic_flag_test_and_set(&busy))
        delay_for(RETRY_NS);
    return true;
}

static void unlock(const sigset_t *before)
{
    atomic_flag_clear(&busy);
    sigprocmask(SIG_SETMASK, before, NULL);
}

static struct timer *find(const struct timer_kind *kind, intptr_t id)
{
    for (int i = 0; i < slots_used; i++) {
        if (timers[i].kind == kind && (!kind || timers[i].id == id))
            return &timers[i];
    }
    return NULL;
}

/* Returns the real time to give the kernel for a span of game time. A span that reaches past the
 * ceiling is put off until after our thread's next look, so that it does not fire before game time
 * gets there. */
static int64_t real_span_ns(struct game_time from, int64_t span_ns, double speed)
{
    int64_t real_ns = timeline_real_span(span_ns, speed);
    bool is_past_ceiling =
        job.is_running && span_ns > 0 && from.ns + span_ns > session_timeline()->ceiling_ns;
    return is_past_ceiling ? max64(real_ns, 8 * game_clock_recheck_ns()) : real_ns;
}

static int arm(struct timer *timer, struct moment now, struct itimerspec *old)
{
    int64_t missed = timer->interval_ns > 0 && timer->due.ns < now.game.ns
                         ? (now.game.ns - timer->due.ns) / timer->interval_ns
                         : 0;
    timer->due.ns += missed * timer->interval_ns;
    int64_t span_ns = max64(real_span_ns(now.game, timer->due.ns - now.game.ns, now.speed), 1);
    timer->real_due.ns = now.real.ns + span_ns;
    timer->real_interval_ns = real_span_ns(timer->due, timer->interval_ns, now.speed);
    struct itimerspec real = {timespec_from_ns(timer->real_interval_ns), timespec_from_ns(span_ns)};
    if (missed > 0 && timer->kind->set_late &&
        timer->kind->set_late(timer->id, timer->real_interval_ns, missed, old))
        return 0;
    return timer->kind->set(timer->id, &real, old);
}

/* Moves past the expirations that the kernel has made. Returns false if no more will come. */
static bool catch_up(struct timer *timer, struct real_time now, double speed)
{
    if (now.ns < timer->real_due.ns)
        return true;
    if (timer->interval_ns == 0)
        return false;
    int64_t count = 1 + (now.ns - timer->real_due.ns) / timer->real_interval_ns;
    timer->due.ns += count * timer->interval_ns;
    timer->real_due.ns += count * timer->real_interval_ns;
    timer->natural_due.ns =
        min64(timer->natural_due.ns + timeline_real_span(count * timer->interval_ns, speed),
              timer->real_due.ns);
    return true;
}

/* Arms a timer again if the timeline has changed. Returns whether that has set off one that sends a
 * signal. */
static bool adjust(struct timer *timer)
{
    struct moment now = game_clock_now();
    if (!catch_up(timer, now.real, now.speed)) {
        timer->kind = NULL;
        return false;
    }
    /* The mode may have to move a stopped clock for this timer, as it does for a wait. */
    clock_mode()->wait_is_over(
        &(struct timed_wait){.now = now, .deadline = timer->due, .due = timer->natural_due});
    now = game_clock_now();
    int64_t right_ns = now.real.ns + real_span_ns(now.game, timer->due.ns - now.game.ns, now.speed);
    if (llabs(right_ns - timer->real_due.ns) < TOLERANCE_NS &&
        timer->real_interval_ns == real_span_ns(timer->due, timer->interval_ns, now.speed))
        return false;
    /* A descriptor may have been closed, and its number given to a timer that is not armed. */
    struct itimerspec real;
    if (timer->kind->get(timer->id, &real) != 0 ||
        ns_from_timespec(&real.it_value) + ns_from_timespec(&real.it_interval) == 0)
        timer->kind = NULL;
    else if (!timer->kind->is_unread || !timer->kind->is_unread(timer->id))
        return arm(timer, now, NULL) == 0 && timer->due.ns <= now.game.ns &&
               !timer->kind->is_unread;
    return false;
}

/* Returns the real time until our thread's next look. A virtual clock must stop at each timer, so
 * there the thread waits for the first one that was not yet due at the last look. */
static int64_t next_look_ns(struct game_time looked)
{
    if (!clock_mode()->is_virtual)
        return game_clock_recheck_ns();
    struct moment now = game_clock_now();
    struct game_time first = {now.game.ns + NS_FOREVER};
    for (const struct timer *timer = timers; timer < timers + slots_used; timer++) {
        int64_t late_ns = looked.ns - timer->due.ns;
        if (timer->kind && late_ns < 0)
            first.ns = min64(first.ns, timer->due.ns);
        else if (timer->kind && timer->interval_ns > 0)
            first.ns =
                min64(first.ns, looked.ns + timer->interval_ns - late_ns % timer->interval_ns);
    }
    return clock_mode()->wait_try_ns(
        &(struct timed_wait){.now = now, .deadline = first, .due = now.real});
}

static bool has_new_signal(const sigset_t *earlier)
{
    sigset_t pending;
    sigpending(&pending);
    for (int number = 1; number < NSIG; number++) {
        if (sigismember(&pending, number) == 1 && sigismember(earlier, number) != 1)
            return true;
    }
    return false;
}

/* The kernel takes a moment to fire a timer, and the game to take its signal. A virtual clock
 * stands still until our thread sleeps again, so the tick is not late in game time. */
static void await_delivery(const sigset_t *earlier)
{
    int64_t give_up_ns = clock_now().ns + DELIVERY_NS;
    do
        delay_for(RETRY_NS);
    while (has_new_signal(earlier) && clock_now().ns < give_up_ns);
}

/* Returns the time until the next look. */
static int64_t adjust_all(void)
{
    sigset_t before;
    sigset_t pending;
    bool is_virtual = clock_mode()->is_virtual && sigpending(&pending) == 0;
    bool has_fired = false;
    if (!lock(&before))
        return game_clock_recheck_ns();
    struct game_time looked = game_clock_now().game;
    for (int i = 0; i < slots_used; i++)
        has_fired |= timers[i].kind && adjust(&timers[i]);
    bool awaits = is_virtual && has_fired;
    int64_t look_ns = awaits ? 0 : next_look_ns(looked);
    unlock(&before);
    if (awaits)
        await_delivery(&pending);
    return look_ns;
}

static void run_thread(void)
{
    int64_t look_ns = 0;
    for (struct real_time check = clock_now(); !background_should_stop();) {
        struct real_time now = delay_for(look_ns);
        look_ns = adjust_all();
        if (now.ns - check.ns < NS_PER_S)
            continue;
        if (background_is_alone())
            break;
        check = now;
    }
    job.is_running = false;
}

void timer_table_start_thread(void)
{
    background_ensure(&job);
}

void timer_table_start_thread_if_needed(void)
{
    if (slots_used > 0 && timeline_is_bent(session_timeline()))
        timer_table_start_thread();
}

void timer_table_init(void)
{
    owner = getpid();
}

void timer_table_after_fork(void)
{
    timer_table_init();
    slots_used = 0;
    job.is_running = false;
    atomic_flag_clear(&busy);
}

static struct timespec to_game(const struct timespec *real, double speed)
{
    int64_t real_ns = ns_from_timespec(real);
    double game_ns = (double)real_ns * speed;
    return timespec_from_ns(game_ns < NS_FOREVER ? max64((int64_t)game_ns, real_ns > 0)
                                                 : NS_FOREVER);
}

static void to_game_times(const struct timer *timer, double speed, struct itimerspec *value)
{
    bool repeats = ns_from_timespec(&value->it_interval) > 0;
    value->it_value = to_game(&value->it_value, speed);
    value->it_interval = timer && repeats ? timespec_from_ns(timer->interval_ns)
                                          : to_game(&value->it_interval, speed);
}

/* NULL if the table is full. */
static struct timer *slot_for(const struct timer_kind *kind, intptr_t id)
{
    struct timer *slot = find(kind, id);
    if (!slot && !(slot = find(NULL, 0)) && slots_used < TIMERS)
        slot = &timers[slots_used++];
    return slot;
}

void timer_table_note(const struct timer_kind *kind, intptr_t id)
{
    sigset_t before;
    struct itimerspec value;
    if (!lock(&before))
        return;
    struct timer *slot = kind->get(id, &value) == 0 ? slot_for(kind, id) : NULL;
    if (slot) {
        int64_t due_ns = clock_now().ns + ns_from_timespec(&value.it_value);
        int64_t interval_ns = ns_from_timespec(&value.it_interval);
        *slot = (struct timer){kind, id, {due_ns}, interval_ns, {due_ns}, {due_ns}, interval_ns};
    }
    unlock(&before);
}

int timer_table_set(const struct timer_kind *kind, intptr_t id, bool absolute, clockid_t clock,
                    const struct itimerspec *value, struct itimerspec *old)
{
    bool arms = ns_from_timespec(&value->it_value) > 0;
    sigset_t before;
    bool is_ours = lock(&before);
    struct moment now = game_clock_now();
    int64_t span_ns = absolute ? game_clock_span_until(clock, &value->it_value, &now)
                               : ns_from_timespec(&value->it_value);
    struct timer timer = {
        .kind = kind,
        .id = id,
        .due = {now.game.ns + span_ns},
        .interval_ns = ns_from_timespec(&value->it_interval),
        .natural_due = {now.real.ns + timeline_real_span(span_ns, now.speed)},
    };
    int result = arms ? arm(&timer, now, old) : kind->set(id, &(struct itimerspec){0}, old);
    if (result == 0 && old)
        to_game_times(is_ours ? find(kind, id) : NULL, now.speed, old);
    if (!is_ours)
        return result;
    struct timer *slot = slot_for(kind, id);
    if (slot)
        *slot = result == 0 && arms ? timer : (struct timer){0};
    unlock(&before);
    return result;
}

int timer_table_get(const struct timer_kind *kind, intptr_t id, struct itimerspec *value)
{
    sigset_t before;
    bool is_ours = lock(&before);
    int result = kind->get(id, value);
    if (result == 0)
        to_game_times(is_ours ? find(kind, id) : NULL, game_clock_now().speed, value);
    if (is_ours)
        unlock(&before);
    return result;
}

void timer_table_forget(const struct timer_kind *kind, intptr_t id)
{
    sigset_t before;
    if (slots_used == 0 || !lock(&before))
        return;
    struct timer *timer = find(kind, id);
    if (timer)
        timer->kind = NULL;
    unlock(&before);
}
