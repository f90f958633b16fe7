#include "time/sleepers.h"

/* This stands in a sleeper's deadline while it is awake. */
#define AWAKE (-1)

/* A sleeper that has been blocked for the first time without a look at the clock has left its wait.
 * The driver must have seen it blocked for the second. */
#define GONE_NS (50 * NS_PER_MS)
#define GONE_SEEN_NS (3 * SLEEPER_LOOK_FAR_NS)
/* A sleeper that has woken may block for the first time, and work for the second. Each time that it
 * goes past either, that one is cut to a part, down to the third. A cut is undone when the sleeper
 * has been on time very often in a row. */
#define AWAKE_IDLE_NS (50 * NS_PER_MS)
#define AWAKE_TOTAL_NS NS_PER_S
#define AWAKE_MIN_NS (2 * NS_PER_MS)
#define CUT_BITS 3
#define CUTS_MAX 3
#define FORGIVEN_RETURNS 256
/* A sleeper's entry may be given away when it has been silent for this long. */
#define SLOT_KEPT_NS (2 * NS_PER_S)
#define WAKINGS_MAX 256

static const struct patience for_new_thread = {.idle_ns = NS_PER_MS, .total_ns = 20 * NS_PER_MS};

static struct sleeper *find_sleeper(struct sleepers *sleepers, int32_t thread)
{
    for (int i = 0; i < SLEEPERS_MAX; i++) {
        if (sleepers->list[i].thread == thread)
            return &sleepers->list[i];
    }
    return NULL;
}

static struct sleeper *sleeper_of(struct sleepers *sleepers, int32_t thread, struct real_time now)
{
    struct sleeper *own = find_sleeper(sleepers, thread);
    if (own)
        return own;
    /* A thread that is starved is silent too, so the entry that has been so for longest goes. */
    for (;;) {
        struct sleeper *oldest = sleepers->list;
        int64_t seen_ns = now.ns;
        for (int i = 0; i < SLEEPERS_MAX; i++) {
            int64_t other_ns = sleepers->list[i].seen_ns;
            oldest = other_ns < seen_ns ? &sleepers->list[i] : oldest;
            seen_ns = min64(seen_ns, other_ns);
        }
        if (now.ns - seen_ns <= SLOT_KEPT_NS)
            return NULL;
        if (atomic_compare_exchange_strong(&oldest->seen_ns, &seen_ns, now.ns)) {
            oldest->thread = thread;
            oldest->idles = oldest->overruns = 0;
            oldest->returns = 0;
            return oldest;
        }
    }
}

static void note_sleeper(struct sleepers *sleepers, int32_t thread, struct real_time now,
                         int64_t deadline_ns)
{
    struct sleeper *sleeper = sleeper_of(sleepers, thread, now);
    if (!sleeper)
        return;
    sleeper->seen_ns = now.ns;
    sleeper->deadline_ns = deadline_ns;
}

void sleepers_note_asleep(struct sleepers *sleepers, int32_t thread, struct real_time now,
                          struct game_time deadline)
{
    note_sleeper(sleepers, thread, now, deadline.ns);
}

void sleepers_note_awake(struct sleepers *sleepers, int32_t thread, struct real_time now)
{
    note_sleeper(sleepers, thread, now, AWAKE);
}

void sleepers_leave(struct sleepers *sleepers, int32_t thread)
{
    struct sleeper *sleeper = find_sleeper(sleepers, thread);
    if (sleeper)
        sleeper->deadline_ns = 0;
}

bool sleepers_is_asleep(struct sleepers *sleepers, int32_t thread)
{
    const struct sleeper *sleeper = find_sleeper(sleepers, thread);
    return sleeper && sleeper->deadline_ns > 0;
}

static struct sleeper *first_due(struct sleepers *sleepers, int32_t except, int64_t by_ns)
{
    struct sleeper *first = NULL;
    for (int i = 0; i < SLEEPERS_MAX; i++) {
        struct sleeper *sleeper = &sleepers->list[i];
        int64_t deadline_ns = sleeper->deadline_ns;
        if (deadline_ns > 0 && deadline_ns <= by_ns && sleeper->thread != except) {
            first = sleeper;
            by_ns = deadline_ns;
        }
    }
    return first;
}

static int64_t cut(int64_t span_ns, int cuts)
{
    return max64(span_ns >> CUT_BITS * min64(cuts, CUTS_MAX), AWAKE_MIN_NS);
}

static struct patience patience_with(const struct sleeper *sleeper, int64_t state_ns,
                                     struct real_time now)
{
    int64_t total_ns = cut(AWAKE_TOTAL_NS, sleeper->overruns);
    if (state_ns == AWAKE)
        return (struct patience){cut(AWAKE_IDLE_NS, sleeper->idles), total_ns, true};
    int64_t idle_ns = clamp64(GONE_NS - (now.ns - sleeper->seen_ns), GONE_SEEN_NS, GONE_NS);
    return (struct patience){idle_ns, max64(total_ns, idle_ns), false};
}

/* Waits for as long as the sleeper's deadline is `state_ns`. It may stay so for good, because the
 * thread's wait has ended early, or because it never waits again. Returns false in that case. */
static bool await_change(const struct waker *waker, struct sleeper *sleeper, int64_t state_ns)
{
    struct watch watch = watch_begin(sleeper->thread, 0, waker->now());
    struct patience patience = patience_with(sleeper, state_ns, watch.looked);
    for (; sleeper->deadline_ns == state_ns; waker->nap()) {
        struct real_time now = waker->now();
        *waker->moving_until_ns = now.ns;
        enum watch_verdict verdict = watch_check(&watch, waker->observer, patience, now);
        if (verdict == WATCH_GOES_ON)
            continue;
        if (!atomic_compare_exchange_strong(&sleeper->deadline_ns, &(int64_t){state_ns}, 0))
            break;
        if (verdict == WATCH_OVERRUN)
            sleeper->overruns += sleeper->overruns < CUTS_MAX;
        else if (state_ns == AWAKE)
            sleeper->idles += sleeper->idles < CUTS_MAX;
        sleeper->returns = 0;
        return false;
    }
    return true;
}

/* Moves the clock to a sleeper's deadline, and waits until that thread sleeps again. */
static void wake(const struct waker *waker, struct sleeper *sleeper, int64_t deadline_ns)
{
    timeline_raise_ceiling(waker->timeline, deadline_ns);
    if (!await_change(waker, sleeper, deadline_ns) || !await_change(waker, sleeper, AWAKE) ||
        ++sleeper->returns < FORGIVEN_RETURNS)
        return;
    sleeper->returns = 0;
    sleeper->idles -= sleeper->idles > 0;
    sleeper->overruns -= sleeper->overruns > 0;
}

/* A new thread is not known until it waits, so it is found as a helper of the one that made it. */
static void await_new_threads(struct sleepers *sleepers, const struct waker *waker)
{
    int32_t spawner = atomic_exchange(&sleepers->spawner, 0);
    if (!spawner)
        return;
    struct watch watch = watch_begin(spawner, 0, waker->now());
    while (watch_check(&watch, waker->observer, for_new_thread, waker->now()) == WATCH_GOES_ON) {
        *waker->moving_until_ns = waker->now().ns;
        waker->nap();
    }
}

void sleepers_wake_until(struct sleepers *sleepers, const struct waker *waker, int64_t to_ns)
{
    await_new_threads(sleepers, waker);
    struct sleeper *sleeper;
    for (int i = 0; i < WAKINGS_MAX && (sleeper = first_due(sleepers, waker->id, to_ns)); i++) {
        /* A wait that has ended early may have been followed by a later one by now. */
        int64_t deadline_ns = sleeper->deadline_ns;
        if (deadline_ns != 0 && deadline_ns <= to_ns)
            wake(waker, sleeper, deadline_ns);
    }
}
