#include "shim/frame/stalls.h"

#include "shim/host/delay.h"
#include "shim/host/hook.h"
#include "shim/host/next.h"
#include "shim/time/mode_stepped.h"

/* It is 0 before the first frame, which starts the first period and has no hitch. */
static THREAD_LOCAL int64_t next_hitch_ns;

struct real_time stalls_apply(const struct options *options, struct real_time now)
{
    const struct hitch *hitch = &options->hitch;
    if (!options->load_ns && !hitch->length_ns)
        return now;
    struct real_time until = {now.ns + options->load_ns};
    /* A command may have shortened the period. */
    next_hitch_ns = min64(next_hitch_ns, now.ns + hitch->period_ns);
    if (hitch->length_ns && now.ns >= next_hitch_ns) {
        until.ns += next_hitch_ns ? hitch->length_ns : 0;
        next_hitch_ns += hitch->period_ns;
        if (next_hitch_ns <= until.ns)
            next_hitch_ns = now.ns + hitch->period_ns;
    }
    mode_stepped_expect_frame(until);
    return delay_roughly(until, now);
}
