/* The port's renderer. */
#include "arguments.h"
#include "channel.h"
#include "port.h"
#include "raw.h"

static struct channel frames;
static struct channel free_slots;
static atomic_long submitted;
static long presented;
static int64_t draw_ns;
static bool reads_clock;
static bool has_slot;
static pthread_mutex_t world = PTHREAD_MUTEX_INITIALIZER;
static enum {
    LOCK_NONE,
    LOCK_DRAW,
    LOCK_PRESENT
} lock;
static enum {
    LIMITER_NONE,
    LIMITER_FRESH,
    LIMITER_OWN_LAST,
    LIMITER_DEADLINE
} limiter;
static int64_t period_ns;

void render_lock_world(void)
{
    if (lock != LOCK_NONE)
        pthread_mutex_lock(&world);
}

void render_unlock_world(void)
{
    if (lock != LOCK_NONE)
        pthread_mutex_unlock(&world);
}

static void spin_to_next_frame(void)
{
    static int64_t start_ns;
    int64_t deadline_ns = start_ns + period_ns;
    int64_t now_ns = 0;
    while (limiter != LIMITER_NONE && (now_ns = seen_ns(CLOCK_MONOTONIC)) < deadline_ns)
        continue;
    if (limiter == LIMITER_FRESH)
        start_ns = seen_ns(CLOCK_MONOTONIC);
    else
        start_ns = limiter == LIMITER_DEADLINE && now_ns < deadline_ns + 4 * period_ns ? deadline_ns
                                                                                       : now_ns;
}

static void draw(void)
{
    if (reads_clock)
        seen_ns(CLOCK_MONOTONIC);
    render_lock_world();
    port_work(draw_ns);
    if (lock == LOCK_DRAW)
        render_unlock_world();
    screen_present();
    if (lock == LOCK_PRESENT)
        render_unlock_world();
    presented++;
}

bool render_set_up(void)
{
    enum feed feed = feed_chosen();
    channel_set_up(&frames, feed, 0);
    /* Only the render thread polls. A simulation that is ahead of it blocks. */
    channel_set_up(&free_slots, feed == FEED_POLL ? FEED_COND : feed,
                   1 + CHOICE("queue", "1", "2", "3"));
    draw_ns = number("draw_us", 1000) * INT64_C(1000);
    reads_clock = CHOICE("render_reads", "0", "1");
    lock = CHOICE("lock", "none", "draw", "present");
    limiter = CHOICE("render_limiter", "none", "fresh", "own-last", "deadline");
    period_ns = number("period_us", 33333) * INT64_C(1000);
    return feed != FEED_NONE;
}

void *render_run(void *unused)
{
    report("render_tid", raw_call(SYS_gettid, 0, 0, 0));
    for (channel_take(&frames); presented < submitted; channel_take(&frames)) {
        draw();
        spin_to_next_frame();
        channel_raise(&free_slots);
    }
    return NULL;
}

void render_reserve(void)
{
    if (frames.feed != FEED_NONE && !has_slot)
        channel_take(&free_slots);
    has_slot = true;
}

void render_submit(void)
{
    if (frames.feed == FEED_NONE) {
        draw();
        return;
    }
    render_reserve();
    has_slot = false;
    submitted++;
    channel_raise(&frames);
}

/* The render thread ends when it is woken with nothing to draw. */
void render_stop(void)
{
    channel_raise(&frames);
}
