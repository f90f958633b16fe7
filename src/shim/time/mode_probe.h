/* This thread's way to the probe's virtual clock. */
#ifndef TICKWARP_SHIM_TIME_MODE_PROBE_H
#define TICKWARP_SHIM_TIME_MODE_PROBE_H

#include "shim/session/session.h"

static inline bool virtual_is_on(void)
{
    const struct page *page = session.page;
    return page->probe_clock.on && session.timeline == &page->timeline;
}

/* Valid until the thread next calls this. Keeps errno, as do the functions that it holds. */
const struct probe_clock_user *virtual_user(void);

#endif
