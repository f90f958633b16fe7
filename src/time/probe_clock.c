#include "time/probe_clock.h"

/* The timeline's line is kept this far above its ceiling, so that game time is always
 * the ceiling. */
#define HEADROOM_NS (INT64_C(1000000) * NS_PER_S)

/* No limiter waits longer than this. */
#define LIMITER_WAIT_MAX_NS (260 * NS_PER_MS)
/* A frame may hold a few unrelated waits, which are skipped. After this many, a thread that reads
 * the clock between its waits gets its time. One that never reads it gets it after the second
 * number. */
#define FREE_WAITS 4
#define FREE_BLIND_WAITS 200
/* A wait that could end early takes no real time once its kind has timed out this often in
 * a row. */
#define TIMEOUTS_TRUSTED 3
/* A frame that has waited this long is loading. Its sleeps then keep a quarter of their real
 * length, because the game is waiting for something else to happen. */
#define LOADING_NS (400 * NS_PER_MS)
#define LOADING_SPEEDUP 4
/* A presenter that sleeps no longer than this is polling its queue. */
#define POLL_MAX_NS (2 * NS_PER_MS)

/* Code that reads the clock for each of its objects looks like a spin, but ends by itself. So a
 * spin must meet a strict rule for a few frames, and again from time to time, before an easy one
 * applies. The same holds for a driver that seems to be blocked. */
#define PROOF_FRAMES 3
#define PROOF_PERIOD 128
/* Fewer steps of a spin than this only make up for the rounding of a wait, and are not reported
 * as a spin. */
#define SPIN_STEPS_MIN 16

/* Another thread may move the clock when the driver has been blocked for a while: at first, and
 * once that is proven. It may in the end even if the driver is running. */
#define STUCK_NS (2 * NS_PER_S)
static const struct patience for_driver = {.idle_ns = 100 * NS_PER_MS, .total_ns = STUCK_NS};
static const struct patience for_blocked_driver = {.idle_ns = NS_PER_MS, .total_ns = STUCK_NS};

/* A longer gap between two reads may be the machine's doing, and adds only this to a spin's age. */
#define SPIN_GAP_MAX_NS (5 * NS_PER_MS)
/* The times are for slow loops. They are longer than that many bare reads take, so that the speed
 * of the processor does not decide what is a spin. */
#define SPIN_RULE(busy, count)                                                                     \
    {                                                                                              \
        .gap_ns = 200 * NS_PER_US, .survives_gaps = true, .reads = 200, .busy_ns = (busy),         \
        .certain_reads = (count), .certain_age_ns = NS_PER_S                                       \
    }
static const struct spin_rule strict_spin = SPIN_RULE(30 * NS_PER_MS, 150000);
static const struct spin_rule proven_spin = SPIN_RULE(5 * NS_PER_MS, 5000);

static bool is_proven(unsigned frames)
{
    return frames >= PROOF_FRAMES && frames % PROOF_PERIOD != 0;
}

static bool is_driver(const struct probe_clock_user *user)
{
    int32_t driver = user->clock->driver;
    return driver ? driver == user->id : user->first == user->id;
}

/* A presenter that does not drive may have a limiter of its own, which has to get its time. */
static bool moves_clock(const struct probe_clock_user *user)
{
    return is_driver(user) || user->clock->presenter == user->id;
}

/* Its other waits are for the next frame. They keep their real length, and take no game time. */
static bool awaits_frame(const struct probe_clock_user *user, enum wait_kind kind, int64_t span_ns)
{
    return !is_driver(user) && (kind != WAIT_SLEEP || span_ns <= POLL_MAX_NS);
}

static int64_t time_ns(const struct probe_clock_user *user)
{
    return timeline_read(user->timeline, user->now).game.ns;
}

void probe_clock_start(struct probe_clock *clock, struct timeline *timeline, real_clock now)
{
    timeline_ensure_ceiling(timeline, now);
    timeline_warp(timeline, HEADROOM_NS);
    clock->frame_ns = timeline_read(timeline, now).game.ns;
    clock->owed_ns = 0;
    clock->wait_kinds = 0;
    clock->moving_until_ns = now().ns;
    clock->on = 1;
}

void probe_clock_start_at(struct probe_clock *clock, struct timeline *timeline,
                          struct game_time time)
{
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

static void advance(const struct probe_clock_user *user, int64_t to_ns)
{
    const struct waker waker = {user->timeline, user->id,       user->now,
                                user->nap,      user->observer, &user->clock->moving_until_ns};
    sleepers_wake_until(&user->clock->sleepers, &waker, to_ns);
    timeline_raise_ceiling(user->timeline, to_ns);
    user->clock->moving_until_ns = user->now().ns;
}

static void advance_in_frame(const struct probe_clock_user *user, int64_t to_ns)
{
    if (is_driver(user))
        user->before_moving();
    advance(user, to_ns);
}

static void forget_frame(struct probe_clock_thread *thread)
{
    thread->spin_frames = thread->spin_steps ? thread->spin_frames + 1 : 0;
    thread->waits = 0;
    thread->waited_ns = 0;
    thread->spin_steps = 0;
}

void probe_clock_present(const struct probe_clock_user *user, int32_t driver)
{
    sleepers_leave(&user->clock->sleepers, user->id);
    user->clock->presenter = user->id;
    user->clock->driver = driver;
    user->clock->moving_until_ns = user->now().ns + NS_PER_S;
}

void probe_clock_presented(const struct probe_clock_user *user)
{
    user->clock->moving_until_ns = user->now().ns;
    forget_frame(user->thread);
}

struct probe_clock_frame probe_clock_end_frame(const struct probe_clock_user *user)
{
    struct probe_clock *clock = user->clock;
    struct probe_clock_frame frame = {
        {clock->frame_ns}, {time_ns(user)}, atomic_exchange(&clock->wait_kinds, 0)};
    clock->moving_until_ns = user->now().ns + NS_PER_S;
    clock->blocked = frame.wait_kinds & WAITED_ELSEWHERE ? clock->blocked + 1 : 0;
    return frame;
}

struct game_time probe_clock_step(const struct probe_clock_user *user, int64_t step_ns)
{
    advance(user, user->clock->frame_ns + step_ns);
    user->clock->frame_ns = time_ns(user);
    forget_frame(user->thread);
    return (struct game_time){user->clock->frame_ns};
}

/* The driver may be blocked until this thread's wait has ended. If it seems to be, this thread
 * moves the clock itself. */
static void unblock_driver(const struct probe_clock_user *user, int64_t to_ns)
{
    struct probe_clock *clock = user->clock;
    struct probe_clock_thread *thread = user->thread;
    struct patience patience = is_proven(clock->blocked) ? for_blocked_driver : for_driver;
    struct real_time now = user->now();
    int64_t since_ns = clock->moving_until_ns;
    if (now.ns - since_ns < patience.idle_ns / 2)
        return;
    int32_t driver = clock->driver;
    if (since_ns != thread->watched_since_ns || !thread->on_driver.thread)
        thread->on_driver = watch_begin(driver ? driver : user->first, clock->presenter, now);
    thread->watched_since_ns = since_ns;
    if (watch_check(&thread->on_driver, user->observer, patience, now) == WATCH_GOES_ON)
        return;
    clock->wait_kinds |= WAITED_ELSEWHERE;
    timeline_raise_ceiling(user->timeline, to_ns);
}

void probe_clock_pass(const struct probe_clock_user *user, int64_t span_ns)
{
    if (!moves_clock(user)) {
        unblock_driver(user, time_ns(user) + span_ns);
        return;
    }
    if (user->clock->wait_kinds == 0)
        user->clock->wait_kinds |= 1 << WAIT_SPIN;
    advance_in_frame(user, time_ns(user) + span_ns);
}

void probe_clock_note_skip(const struct probe_clock_user *user, enum wait_kind kind,
                           struct game_time deadline)
{
    user->clock->wait_kinds |= 1U << kind;
    user->clock->owed_ns = max64(user->clock->owed_ns, deadline.ns);
}

void probe_clock_note_spawn(const struct probe_clock_user *user)
{
    user->clock->sleepers.spawner = user->id;
}

static bool is_spinning(struct probe_clock_thread *thread, struct moment now)
{
    if (now.game.ns != thread->spin_game_ns)
        spin_reset(&thread->spin);
    thread->spin_game_ns = now.game.ns;
    thread->spin_real.ns += clamp64(now.real.ns - thread->last_read.ns, 0, SPIN_GAP_MAX_NS);
    thread->last_read = now.real;
    return spin_note_read(&thread->spin,
                          is_proven(thread->spin_frames) ? &proven_spin : &strict_spin,
                          thread->spin_real);
}

void probe_clock_read(const struct probe_clock_user *user, struct moment now, struct call_site site)
{
    struct probe_clock_thread *thread = user->thread;
    thread->read_since_wait = true;
    if (moves_clock(user)) {
        /* Once a spin is found, each of its reads moves the clock. The frame's other reads
         * do not. */
        bool is_known_spin = thread->spin_steps && call_site_equals(site, thread->spin_site);
        if (!is_known_spin && !is_spinning(thread, now))
            return;
        thread->spin_site = site;
        thread->spin_steps = (int)min64(thread->spin_steps + 1, SPIN_STEPS_MIN);
        user->clock->wait_kinds |= thread->spin_steps == SPIN_STEPS_MIN ? 1 << WAIT_SPIN : 0;
        advance_in_frame(user, now.game.ns + PROBE_SPIN_STEP_NS);
    } else if (is_spinning(thread, now)) {
        unblock_driver(user, now.game.ns + PROBE_SPIN_STEP_NS);
        thread->spin_game_ns = time_ns(user);
    }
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
    if (!moves_clock(user) || span_ns == 0)
        return (struct real_time){now.real.ns + span_ns};
    if (awaits_frame(user, kind, span_ns))
        return (struct real_time){now.real.ns + span_ns};
    struct probe_clock_thread *thread = user->thread;
    if (thread->is_waiting[kind])
        thread->timeouts[kind] = 0; /* The previous wait ended early. */
    thread->is_waiting[kind] = true;
    bool is_trusted = kind == WAIT_SLEEP || thread->timeouts[kind] >= TIMEOUTS_TRUSTED;
    if (!could_be_limiter(user, now.game.ns, deadline.ns))
        span_ns /= kind == WAIT_SLEEP ? LOADING_SPEEDUP : 1;
    else
        span_ns = is_trusted ? 0 : min64(span_ns, LIMITER_WAIT_MAX_NS);
    if (kind == WAIT_SLEEP)
        user->clock->moving_until_ns = now.real.ns + span_ns;
    return (struct real_time){now.real.ns + span_ns};
}

int64_t probe_clock_wait_span(const struct probe_clock_user *user, struct moment now,
                              struct game_time deadline, struct real_time due)
{
    int64_t left_ns = deadline.ns - now.game.ns;
    if (left_ns <= 0)
        return 0;
    if (moves_clock(user))
        return clamp64(due.ns - now.real.ns, 0, SLEEPER_LOOK_FAR_NS);
    sleepers_note_asleep(&user->clock->sleepers, user->id, now.real, deadline);
    return left_ns < SLEEPER_NEAR_NS ? SLEEPER_LOOK_NEAR_NS : SLEEPER_LOOK_FAR_NS;
}

static void skip_or_advance(const struct probe_clock_user *user, enum wait_kind kind,
                            int64_t now_ns, int64_t deadline_ns)
{
    struct probe_clock *clock = user->clock;
    struct probe_clock_thread *thread = user->thread;
    thread->is_waiting[kind] = false;
    thread->timeouts[kind] = (int)min64(thread->timeouts[kind] + 1, TIMEOUTS_TRUSTED);
    thread->waits = (int)min64(thread->waits + 1, FREE_BLIND_WAITS);
    bool rechecks = thread->waits > FREE_WAITS && thread->read_since_wait;
    bool insists = rechecks || thread->waits == FREE_BLIND_WAITS;
    thread->read_since_wait = false;
    if (!rechecks && awaits_frame(user, kind, deadline_ns - now_ns)) {
        thread->waits = (int)min64(thread->waits, FREE_WAITS);
        return;
    }
    clock->wait_kinds |= 1U << kind;
    if (clock->skips && !insists && could_be_limiter(user, now_ns, deadline_ns)) {
        clock->owed_ns = max64(clock->owed_ns, deadline_ns);
        return;
    }
    thread->waited_ns += deadline_ns - now_ns;
    advance_in_frame(user, deadline_ns);
}

bool probe_clock_wait_expire(const struct probe_clock_user *user, enum wait_kind kind,
                             struct game_time deadline, struct real_time due)
{
    struct moment now = timeline_read(user->timeline, user->now);
    bool is_overdue = now.real.ns >= due.ns;
    if (moves_clock(user)) {
        if (is_overdue && now.game.ns < deadline.ns)
            skip_or_advance(user, kind, now.game.ns, deadline.ns);
        return is_overdue || now.game.ns >= deadline.ns;
    }
    if (is_overdue && now.game.ns < deadline.ns)
        unblock_driver(user, deadline.ns);
    if (time_ns(user) < deadline.ns)
        return false;
    sleepers_note_awake(&user->clock->sleepers, user->id, now.real);
    return true;
}
