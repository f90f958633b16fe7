/* The port's renderer. */
#include "arguments.h"
#include "channel.h"
#include "port.h"
#include "raw.h"

void glXSwapBuffers(void *display, unsigned long window);

static struct channel frames;
static struct channel free_slots;
static atomic_long submitted;
static long presented;
static int64_t draw_ns;
static bool reads_clock;

static void draw(void)
{
    if (reads_clock)
        seen_ns(CLOCK_MONOTONIC);
    raw_work(draw_ns);
    glXSwapBuffers(NULL, 1);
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

void render_submit(void)
{
    if (frames.feed == FEED_NONE) {
        draw();
        return;
    }
    channel_take(&free_slots);
    submitted++;
    channel_raise(&frames);
}

/* The render thread ends when it is woken with nothing to draw. */
void render_stop(void)
{
    channel_raise(&frames);
}
