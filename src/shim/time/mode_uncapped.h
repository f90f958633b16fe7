/* The clock mode of a thread whose own limiter `uncap` lifts. Its rules are in time/limiter.h. What
 * it does not cut short it leaves to the scaled or the stepped mode, so that `uncap` works with
 * `speed` and `dt`. */
#pragma once

#include "shim/host/hook.h"
#include "shim/time/mode.h"

extern const struct clock_mode mode_uncapped;

/* A thread enters this mode at its first frame under `uncap`. It stays when the option is turned
 * off, because its limiter may still ask for the sleep that was skipped. */
extern THREAD_LOCAL bool mode_uncapped_is_on;

/* What uncapping has come to so far in this process. */
extern struct uncap_totals {
    _Atomic int64_t lifted_frames;
    _Atomic int64_t lost_ns;

} mode_uncapped_totals;

/* This thread has presented a frame, or woken another thread. */
void mode_uncapped_handover(void);

/* Returns the deadline until which this thread owes sleep. The probe takes that debt over for a
 * while. */
struct game_time *mode_uncapped_debt(void);
