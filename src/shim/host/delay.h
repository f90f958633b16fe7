/* The shim's own waits, in real time. No signal ends them early, and they are not cancellation
 * points. They return the time at which they ended. */
#pragma once

#include "time/pacer.h"

/* These two sleep, and so end a little late. */
struct real_time delay_roughly(struct real_time until, struct real_time now);
struct real_time delay_for(int64_t span_ns);

/* Sleeps to just short of the time, then spins. */
struct real_time delay_exactly(struct pacer *pacer, struct real_time until, struct real_time now);
