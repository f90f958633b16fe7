#include "time/probe_clock.h"

/* Game time is the timeline's ceiling, with its line this far above. */
#define HEADROOM_NS (INT64_C(1000000) * NS_PER_S)
#define AWAKE (-1)

#define LIMITER_WAIT_MAX_NS (260 * NS_PER_MS)
/* A frame may hold a few unrelated waits. One that goes on waiting needs the time. */
#define FREE_WAITS 4
#define FREE_BLIND_WAITS 200
#define EXPIRIES_TRUSTED 3
/* Longer sleeps are for something else to happen, so they keep a part of their real length. */
#define LOADING_NS (400 * NS_PER_MS)
#define LOADING_HASTE 4

/* Code that reads the clock for each of its objects looks like a spin, but ends by itself. So a
 * spin has to prove itself for a few frames, and again from time to time. Likewise a block. */
#define PROOF_FRAMES 3
#define PROOF_PERIOD 128
#define SPIN_READS_MIN 200
#define SPIN_READS 5000
#define SPIN_DOUBT 30
/* For slow loops. It outlasts SPIN_READS bare reads, so that the processor's speed has no say. */
#define SPIN_NS (5 * NS_PER_MS)
#define SPIN_DOUBTED_NS (30 * NS_PER_MS)
#define SPIN_GAP_NS (200 * NS_PER_US)
#define SPIN_SLOW_NS NS_PER_S
#define SPIN_STEP_NS (25 * NS_PER_US)
/* Fewer steps only make up for the rounding of a wait. */
#define SPIN_STEPS_MIN 16

#define LOOK_NEAR_NS (100 * NS_PER_US)
#define LOOK_FAR_NS (2 * NS_PER_MS)
#define NEAR_NS (50 * NS_PER_MS)
#define GONE_NS (50 * NS_PER_MS)
#define SLOT_KEPT_NS (2 * NS_PER_S)
#define MISSES_MAX 2
#define WAKINGS_MAX 256

#define BLOCKED_NS (100 * NS_PER_MS)
#define BLOCKED_AGAIN_NS NS_PER_MS
#define UNHEARD_NS (2 * NS_PER_S)

static bool is_proven(unsigned frames)
{
    return frames >= PROOF_FRAMES && frames % PROOF_PERIOD != 0;
}

static bool drives(const struct probe_clock_user *user)
{
    int32_t driver = user->clock->driver;
    return driver ? driver == user->id : user->is_main;
}

static int64_t time_ns(const struct probe_clock_user *user)
{
    return timeline_read(user->timeline, user->now).game.ns;
}

static void raise_to(struct timeline *timeline, int64_t ns)
{
    int64_t ceiling_ns = timeline->ceiling_ns;
    while (ceiling_ns < ns &&
           !atomic_compare_exchange_weak(&timeline->ceiling_ns, &ceiling_ns, ns)) {
    }
}

void probe_clock_start(struct probe_clock *clock, struct timeline *timeline, real_clock now)
{
    timeline_stop(timeline, now);
    timeline_warp(timeline, HEADROOM_NS);
    clock->frame_ns = timeline_read(timeline, now).game.ns;
    clock->owed_ns = 0;
    clock->heard_ns = now().ns;
    clock->on = 1;
}

void probe_clock_start_at(struct probe_clock *clock, struct timeline *timeline,
                          struct game_time time)
{
    timeline->may_hold = 1;
    timeline->offset_ns = time.ns + HEADROOM_NS;
    timeline->ceiling_ns = clock->frame_ns = time.ns;
    clock->on = 1;
}

void probe_clock_stop(struct probe_clock *clock, struct timeline *timeline, real_clock now)
{
    if (!clock->on)
        return;
    timeline_allow(timeline, (struct game_time){clock->owed_ns}, (struct game_time){NO_CEILING},
                   now);
    clock->on = 0;
}

static struct probe_clock_sleeper *first_due(const struct probe_clock_user *user, int64_t by_ns)
{
    struct probe_clock_sleeper *first = NULL;
    for (int i = 0; i < PROBE_CLOCK_SLEEPERS; i++) {
        struct probe_clock_sleeper *sleeper = &user->clock->sleepers[i];
        int64_t deadline_ns = sleeper->deadline_ns;
        if (deadline_ns > 0 && deadline_ns <= by_ns && sleeper->thread != user->id) {
            first = sleeper;
            by_ns = deadline_ns;
        }
    }
    return first;
}

/* Its wait may have ended early, and once awake it may not wait again; both show as silence. */
static void wake(const struct probe_clock_user *user, struct probe_clock_sleeper *sleeper)
{
    int64_t deadline_ns = sleeper->deadline_ns;
    raise_to(user->timeline, deadline_ns);
    for (int64_t state_ns; (state_ns = sleeper->deadline_ns) == deadline_ns || state_ns == AWAKE;
         user->nap()) {
        bool is_erratic = state_ns == AWAKE && sleeper->misses >= MISSES_MAX;
        int64_t silence_ns = user->now().ns - sleeper->seen_ns;
        if (silence_ns < 0 || silence_ns > (is_erratic ? LOOK_FAR_NS : GONE_NS)) {
            sleeper->misses = (int32_t)min64(sleeper->misses + 1, MISSES_MAX);
            atomic_compare_exchange_strong(&sleeper->deadline_ns, &state_ns, 0);
            return;
        }
    }
    sleeper->misses = 0;
}

static void advance(const struct probe_clock_user *user, int64_t to_ns)
{
    struct probe_clock_sleeper *sleeper;
    for (int i = 0; i < WAKINGS_MAX && (sleeper = first_due(user, to_ns)); i++) {
        user->clock->heard_ns = user->now().ns;
        wake(user, sleeper);
    }
    raise_to(user->timeline, to_ns);
    user->clock->heard_ns = user->now().ns;
}

struct probe_clock_frame probe_clock_present(const struct probe_clock_user *user)
{
    struct probe_clock *clock = user->clock;
    struct probe_clock_frame frame = {
        {clock->frame_ns}, {time_ns(user)}, atomic_exchange(&clock->holds, 0)};
    clock->driver = user->id;
    clock->heard_ns = user->now().ns + NS_PER_S;
    clock->blocked = frame.holds & HOLD_ELSEWHERE ? clock->blocked + 1 : 0;
    user->thread->spun = user->thread->spin_steps ? user->thread->spun + 1 : 0;
    return frame;
}

struct game_time probe_clock_step(const struct probe_clock_user *user, int64_t step_ns)
{
    advance(user, user->clock->frame_ns + step_ns);
    user->clock->frame_ns = time_ns(user);
    user->thread->waits = 0;
    user->thread->waited_ns = 0;
    user->thread->spin_steps = 0;
    return (struct game_time){user->clock->frame_ns};
}

/* If the driver is blocked until this thread's time has come, it has to come. */
static void relieve(const struct probe_clock_user *user, int64_t to_ns)
{
    struct probe_clock *clock = user->clock;
    int64_t now_ns = user->now().ns;
    int64_t needed_ns = is_proven(clock->blocked) ? BLOCKED_AGAIN_NS : BLOCKED_NS;
    int64_t unheard_ns = now_ns - clock->heard_ns;
    if (unheard_ns < needed_ns / 2)
        return;
    if (clock->driver && user->is_at_work(clock->driver))
        clock->busy_ns = now_ns;
    if (min64(unheard_ns, now_ns - clock->busy_ns) < needed_ns && unheard_ns < UNHEARD_NS)
        return;
    clock->holds |= HOLD_ELSEWHERE;
    raise_to(user->timeline, to_ns);
}

static bool is_spinning(struct probe_clock_thread *thread, struct moment now)
{
    if (now.game.ns != thread->still_ns) {
        thread->still_ns = now.game.ns;
        thread->still_since = now.real;
        thread->reads = 0;
        thread->run_ns = 0;
    }
    int64_t gap_ns = now.real.ns - thread->last_read.ns;
    thread->last_read = now.real;
    thread->run_ns += gap_ns < SPIN_GAP_NS ? gap_ns : 0;
    thread->reads = (int)min64(thread->reads + 1, (int64_t)SPIN_READS * SPIN_DOUBT);
    bool proven = is_proven(thread->spun);
    return thread->reads >= SPIN_READS_MIN &&
           (thread->reads >= SPIN_READS * (proven ? 1 : SPIN_DOUBT) ||
            thread->run_ns >= (proven ? SPIN_NS : SPIN_DOUBTED_NS) ||
            now.real.ns - thread->still_since.ns >= SPIN_SLOW_NS);
}

void probe_clock_read(const struct probe_clock_user *user, struct moment now, uintptr_t site)
{
    struct probe_clock_thread *thread = user->thread;
    thread->read_since_wait = true;
    if (drives(user)) {
        if (!(thread->spin_steps && site == thread->spin_site) && !is_spinning(thread, now))
            return;
        thread->spin_site = site;
        thread->spin_steps = (int)min64(thread->spin_steps + 1, SPIN_STEPS_MIN);
        user->clock->holds |= thread->spin_steps == SPIN_STEPS_MIN ? 1 << WAIT_SPIN : 0;
        advance(user, now.game.ns + SPIN_STEP_NS);
    } else if (is_spinning(thread, now)) {
        relieve(user, now.game.ns + SPIN_STEP_NS);
        thread->still_ns = time_ns(user);
    }
}

static struct probe_clock_sleeper *sleeper_of(const struct probe_clock_user *user,
                                              struct real_time now)
{
    struct probe_clock_sleeper *sleepers = user->clock->sleepers;
    for (int i = 0; i < PROBE_CLOCK_SLEEPERS; i++) {
        if (sleepers[i].thread == user->id)
            return &sleepers[i];
    }
    for (int i = 0; i < PROBE_CLOCK_SLEEPERS; i++) {
        int64_t seen_ns = sleepers[i].seen_ns;
        if (now.ns - seen_ns > SLOT_KEPT_NS &&
            atomic_compare_exchange_strong(&sleepers[i].seen_ns, &seen_ns, now.ns)) {
            sleepers[i].thread = user->id;
            sleepers[i].misses = 0;
            return &sleepers[i];
        }
    }
    return NULL;
}

static void post(const struct probe_clock_user *user, struct real_time now, int64_t deadline_ns)
{
    struct probe_clock_sleeper *sleeper = sleeper_of(user, now);
    if (!sleeper)
        return;
    sleeper->seen_ns = now.ns;
    sleeper->deadline_ns = deadline_ns;
}

static bool could_be_limiter(const struct probe_clock_user *user, int64_t now_ns,
                             int64_t deadline_ns)
{
    return deadline_ns - max64(now_ns, user->clock->owed_ns) <= LIMITER_WAIT_MAX_NS &&
           user->thread->waited_ns < LOADING_NS;
}

struct real_time probe_clock_wait_begin(const struct probe_clock_user *user, enum wait_kind kind,
                                        struct moment now, struct game_time deadline)
{
    int64_t span_ns = max64(deadline.ns - now.game.ns, 0);
    if (!drives(user) || span_ns == 0)
        return (struct real_time){now.real.ns + span_ns};
    int *expiries = &user->thread->expiries[kind];
    *expiries = *expiries % 2 ? 1 : *expiries + 1;
    bool is_trusted = kind == WAIT_SLEEP || *expiries / 2 >= EXPIRIES_TRUSTED;
    if (!could_be_limiter(user, now.game.ns, deadline.ns))
        span_ns /= kind == WAIT_SLEEP ? LOADING_HASTE : 1;
    else
        span_ns = is_trusted ? 0 : min64(span_ns, LIMITER_WAIT_MAX_NS);
    if (kind == WAIT_SLEEP)
        user->clock->heard_ns = now.real.ns + span_ns;
    return (struct real_time){now.real.ns + span_ns};
}

int64_t probe_clock_wait_span(const struct probe_clock_user *user, struct moment now,
                              struct game_time deadline, struct real_time due)
{
    int64_t left_ns = deadline.ns - now.game.ns;
    if (left_ns <= 0)
        return 0;
    if (drives(user))
        return clamp64(due.ns - now.real.ns, 0, LOOK_FAR_NS);
    post(user, now.real, deadline.ns);
    return left_ns < NEAR_NS ? LOOK_NEAR_NS : LOOK_FAR_NS;
}

static void pass_over(const struct probe_clock_user *user, enum wait_kind kind, int64_t now_ns,
                      int64_t deadline_ns)
{
    struct probe_clock *clock = user->clock;
    struct probe_clock_thread *thread = user->thread;
    thread->expiries[kind] = (int)min64(thread->expiries[kind] / 2 + 1, EXPIRIES_TRUSTED) * 2;
    thread->waits = (int)min64(thread->waits + 1, FREE_BLIND_WAITS);
    bool insists = thread->waits > FREE_WAITS &&
                   (thread->read_since_wait || thread->waits == FREE_BLIND_WAITS);
    thread->read_since_wait = false;
    clock->holds |= 1U << kind;
    if (clock->skips && !insists && could_be_limiter(user, now_ns, deadline_ns)) {
        clock->owed_ns = max64(clock->owed_ns, deadline_ns);
        return;
    }
    thread->waited_ns += deadline_ns - now_ns;
    advance(user, deadline_ns);
}

bool probe_clock_wait_expire(const struct probe_clock_user *user, enum wait_kind kind,
                             struct game_time deadline, struct real_time due)
{
    struct moment now = timeline_read(user->timeline, user->now);
    bool is_overdue = now.real.ns >= due.ns;
    if (drives(user)) {
        if (is_overdue && now.game.ns < deadline.ns)
            pass_over(user, kind, now.game.ns, deadline.ns);
        return is_overdue || now.game.ns >= deadline.ns;
    }
    if (is_overdue && now.game.ns < deadline.ns)
        relieve(user, deadline.ns);
    if (time_ns(user) < deadline.ns)
        return false;
    post(user, now.real, AWAKE);
    return true;
}
