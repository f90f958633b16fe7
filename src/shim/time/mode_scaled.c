#include "shim/time/mode_scaled.h"

#include "shim/time/game_clock.h"

static int64_t wait_try_ns(const struct timed_wait *wait)
{
    int64_t left_ns = timeline_real_span(wait->deadline.ns - wait->now.game.ns, wait->now.speed);
    return min64(left_ns, game_clock_recheck_ns());
}

static bool wait_is_over(struct timed_wait *wait)
{
    return wait->now.game.ns >= wait->deadline.ns;
}

const struct clock_mode mode_scaled = {.wait_try_ns = wait_try_ns, .wait_is_over = wait_is_over};
