#include "shim/time/mode_uncapped.h"

#include "shim/session/message.h"
#include "shim/time/game_clock.h"
#include "shim/time/mode_scaled.h"
#include "shim/time/mode_stepped.h"

THREAD_LOCAL bool mode_uncapped_is_on;
static THREAD_LOCAL struct limiter limiter;

static const struct clock_mode *below(void)
{
    return mode_stepped_is_on() ? &mode_stepped : &mode_scaled;
}

static void read_clock(struct moment now, const void *caller)
{
    game_clock_warp(limiter_clock_read(&limiter, now));
    if (mode_stepped_is_on())
        mode_stepped.read(now, caller);
}

static void wait_begin(struct timed_wait *wait)
{
    if (mode_stepped_is_on())
        mode_stepped.wait_begin(wait);
    wait->plan = limiter_plan(&limiter, wait->kind, wait->now.game, wait->deadline);
}

static int64_t wait_try_ns(const struct timed_wait *wait)
{
    return wait->plan == PLAN_WAIT ? below()->wait_try_ns(wait) : 0;
}

static bool wait_is_over(struct timed_wait *wait)
{
    return wait->plan != PLAN_WAIT || below()->wait_is_over(wait);
}

static void wait_end(const struct timed_wait *wait)
{
    if (wait->plan == PLAN_WARP)
        game_clock_warp(wait->deadline.ns - wait->now.game.ns);
    if (wait->plan != PLAN_SKIP && mode_stepped_is_on())
        mode_stepped.wait_end(wait);
    game_clock_warp(limiter_expired(&limiter, wait->kind, wait->plan, wait->start.game,
                                    wait->deadline, wait->now.real.ns - wait->start.real.ns));
}

static void frame_end(const struct frame_timing *timing)
{
    mode_stepped.frame_end(timing);
}

static void frame_begin(const struct frame_timing *timing)
{
    bool needs_warping = limiter_frame(&limiter, timing->uncap, game_clock_now(), timing->work_ns);
    if (needs_warping && timing->uncap == UNCAP_AUTO)
        message(MESSAGE_NOTICE, "this game's limiter checks the clock, so skipping its waits gains "
                                "nothing. Warping the clock over them: the game will run fast");
}

const struct clock_mode mode_uncapped = {
    .read = read_clock,
    .wait_begin = wait_begin,
    .wait_try_ns = wait_try_ns,
    .wait_is_over = wait_is_over,
    .wait_end = wait_end,
    .frame_end = frame_end,
    .frame_begin = frame_begin,
};

struct game_time *mode_uncapped_debt(void)
{
    return &limiter.debt.until;
}
