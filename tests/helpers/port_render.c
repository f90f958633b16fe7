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
    return feed != FEED_NONE;
}

void *render_run(void *unused)
{
    report("render_tid", raw_call(SYS_gettid, 0, 0, 0));
    for (channel_take(&frames); presented < submitted; channel_take(&frames)) {
        draw();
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
