/* What we remember about each of the game's threads. It is too large for thread-local storage, of
 * which a library has little if the Vulkan loader opens it. */
#pragma once

#include "shim/host/hook.h"
#include "time/dt_read.h"
#include "time/election.h"
#include "time/limiter.h"
#include "time/probe_lift.h"

struct thread_record {
    struct voter voter;
    struct limiter limiter;
    struct dt_read dt_read;
    struct game_time last_dt_read; /* in the frame before, or 0 */
    struct probe_lift probe_lift;
};

extern THREAD_LOCAL struct thread_record *thread_record_claimed;
struct thread_record *thread_record_claim(void);

/* Returns this thread's record. It is safe in a signal handler. */
static inline struct thread_record *thread_record(void)
{
    struct thread_record *record = thread_record_claimed;
    return record ? record : thread_record_claim();
}

void thread_record_after_fork(void);
