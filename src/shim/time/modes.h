/* Chooses whose time a caller gets, and which clock mode is in force for this thread. */
#pragma once

#include "shim/host/callers.h"
#include "shim/session/setup.h"
#include "shim/time/mode_probe.h"
#include "shim/time/mode_scaled.h"
#include "shim/time/mode_stepped.h"
#include "shim/time/mode_uncapped.h"

/* Whether a mode applies to this thread's own code. */
static inline bool time_has_mode(void)
{
    return timeline_is_bent(session_timeline()) || mode_uncapped_is_on;
}

/* Whether the code at `caller` gets real time. No mode applies then, and a time hook only passes
 * its call on. This also sets the session up. */
static inline bool time_is_real_for(const void *caller)
{
    session_ensure();
    return !time_has_mode() || caller_keeps_real_time(caller);
}

/* Whether that is so, and what the caller does need not even be noted. */
static inline bool time_is_unwatched_for(const void *caller)
{
    session_ensure();
    return (!timeline_is_bent(session_timeline()) && !session.watches_threads) ||
           caller_keeps_real_time(caller);
}

/* The body of a hook asks one of these. */
#define time_is_real() time_is_real_for(CALLER)
#define time_is_unwatched() time_is_unwatched_for(CALLER)

static inline const struct clock_mode *clock_mode(void)
{
    /* The probe's clock has a ceiling too, so the usual case costs one test. */
    bool has_ceiling = mode_stepped_is_on();
    if (has_ceiling && mode_probe_is_on())
        return &mode_probe;
    if (mode_uncapped_is_on)
        return &mode_uncapped;
    return has_ceiling ? &mode_stepped : &mode_scaled;
}

/* Returns the mode for a frame that has this timing. A frame is where an option turns its
 * mode on. */
static inline const struct clock_mode *clock_mode_for_frame(const struct frame_timing *timing)
{
    mode_uncapped_is_on |= timing->uncap != UNCAP_OFF;
    const struct clock_mode *mode = clock_mode();
    return mode == &mode_scaled && frame_timing_drives_clock(timing) ? &mode_stepped : mode;
}
