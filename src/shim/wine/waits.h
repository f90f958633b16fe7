/* Brings the waits that wineserver times under the clock modes.
 *
 * The server is another process, so no mode could cut such a wait short, or end it while frames
 * hold the clock. We carry the simulation thread's waits for time out ourselves instead, and look
 * at their objects once a millisecond. When a wait for a timer is over, we make the timer fire. */
#pragma once

#include "shim/wine/nt.h"

extern const struct nt_functions wine_wait_hooks;

/* This takes the place of NtWaitForMultipleObjects in a wait for messages, in which the last handle
 * is the thread's message queue. */
nt_status wine_wait_for_messages(uint32_t count, void *const *handles, nt_flag any,
                                 nt_flag alertable, const int64_t *timeout);
