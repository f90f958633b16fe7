#include "time/watch.h"

/* A look can cost a read of every thread's state, so a patience lasts about this many. */
#define LOOKS 16
#define LOOK_MIN_NS (250 * NS_PER_US)
#define LOOK_MAX_NS (4 * NS_PER_MS)
/* A watcher that comes later than this for a look was held up itself, perhaps with the whole
 * machine, and knows nothing of that time. */
#define LATE_MAX_NS (2 * NS_PER_MS)
#define REAL_GAP_MAX_NS (100 * NS_PER_MS)
/* A helper may have nothing to do with the thread, so this part of its time counts as idle. */
#define HELP_PARTS 4

static enum watch_verdict verdict_of(const struct watch *watch, struct patience patience)
{
    if (watch->idle_ns >= patience.idle_ns)
        return WATCH_IDLE;
    bool has_overrun = watch->total_ns >= patience.total_ns || watch->real_ns >= WATCH_REAL_MAX_NS;
    return has_overrun ? WATCH_OVERRUN : WATCH_GOES_ON;
}

/* Returns whether this thread can run, and if so charges what it has used since the last look. */
static bool follow(struct watch *watch, const struct observer *observer, int32_t thread)
{
    struct thread_state state = thread ? observer->look(thread) : (struct thread_state){0};
    if (!state.can_run)
        return false;
    int64_t used_ns = thread == watch->worker ? max64(state.cpu_ns - watch->worker_cpu_ns, 0) : 0;
    bool is_own = thread == watch->thread || thread == watch->partner;
    watch->idle_ns = is_own ? 0 : watch->idle_ns + used_ns / HELP_PARTS;
    watch->total_ns += used_ns;
    watch->worker = thread;
    watch->worker_cpu_ns = state.cpu_ns;
    return true;
}

static bool follow_own(struct watch *watch, const struct observer *observer)
{
    return follow(watch, observer, watch->thread) || follow(watch, observer, watch->partner);
}

static void look(struct watch *watch, const struct observer *observer, struct patience patience,
                 int64_t gap_ns)
{
    if (follow_own(watch, observer))
        return;
    if (patience.allows_naps && observer->is_napping(watch->thread)) {
        watch->idle_ns = 0;
    } else {
        if (follow(watch, observer, watch->worker) ||
            follow(watch, observer, observer->find_helper(watch->thread)))
            return;
        watch->idle_ns += gap_ns;
    }
    watch->total_ns += gap_ns;
    watch->worker = 0;
}

enum watch_verdict watch_check(struct watch *watch, const struct observer *observer,
                               struct patience patience, struct real_time now)
{
    int64_t gap_ns = now.ns - watch->looked.ns;
    int64_t period_ns =
        clamp64(min64(patience.idle_ns, patience.total_ns) / LOOKS, LOOK_MIN_NS, LOOK_MAX_NS);
    if (gap_ns >= period_ns) {
        watch->looked = now;
        watch->real_ns += min64(gap_ns, REAL_GAP_MAX_NS);
        look(watch, observer, patience, min64(gap_ns, period_ns + LATE_MAX_NS));
    } else if (verdict_of(watch, patience) == WATCH_IDLE) {
        /* The caller has gone on after the end, and what it did may have woken the thread. */
        follow_own(watch, observer);
    }
    return verdict_of(watch, patience);
}
