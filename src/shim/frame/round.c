#include "shim/frame/round.h"

#include "shim/host/hook.h"
#include "shim/time/mode_stepped.h"

/* Without a limit, a thread that never presents to the same window twice would have no frames. */
#define FOLLOWERS_MAX 1023

static _Atomic uint64_t rounds;

static THREAD_LOCAL struct {
    uint64_t number; /* 0 before the first round */
    int follower_count;
    bool had_followers; /* in the round before */
} this_round;

bool round_join(struct surface *surface)
{
    /* If the game's loop has come round, a new window has taken the place of an old one, and its
     * frame needs a step. */
    bool replaces = surface->round == 0 && mode_stepped_loop_came_round();
    bool leads = replaces || surface->round == this_round.number || this_round.number == 0 ||
                 this_round.follower_count == FOLLOWERS_MAX;
    if (leads) {
        this_round.had_followers = this_round.follower_count > 0;
        this_round.follower_count = 0;
        this_round.number = ++rounds;
    } else {
        this_round.follower_count++;
    }
    surface->round = this_round.number;
    return leads;
}

bool round_has_several(void)
{
    return this_round.follower_count > 0 || this_round.had_followers;
}
