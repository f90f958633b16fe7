#include "shim/frame/round.h"

#include "shim/host/hook.h"

#define FOLLOWERS_MAX 8

static THREAD_LOCAL struct {
    const struct surface *lead;
    const struct surface *followers[FOLLOWERS_MAX];
    int follower_count;
    bool had_followers; /* in the round before */
} this_round;

bool round_join(const struct surface *surface)
{
    bool follows =
        this_round.lead && surface != this_round.lead && this_round.follower_count < FOLLOWERS_MAX;
    for (int i = 0; i < this_round.follower_count; i++)
        follows &= surface != this_round.followers[i];
    if (follows) {
        this_round.followers[this_round.follower_count++] = surface;
        return false;
    }
    this_round.had_followers = this_round.follower_count > 0;
    this_round.follower_count = 0;
    this_round.lead = surface;
    return true;
}

bool round_has_several(void)
{
    return this_round.follower_count > 0 || this_round.had_followers;
}
