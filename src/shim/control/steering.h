/* Takes up the options that a command or a profile has changed since the launch. */
#ifndef TICKWARP_SHIM_CONTROL_STEERING_H
#define TICKWARP_SHIM_CONTROL_STEERING_H

#include "shim/frame/surface.h"
#include "shim/session/session.h"

/* For the first frame of a process. */
void steering_begin(void);

void steering_catch_up(struct surface *surface);

/* Brings the window's options up to date, or leaves that to the next call rather than wait. Costs
 * one load if nothing has changed. */
static inline void steering_follow(struct surface *surface)
{
    if (!surface->is_steered || surface->serial != session.page->overrides.serial)
        steering_catch_up(surface);
}

static inline struct ratio steering_cap(const struct surface *surface, struct real_time now)
{
    return options_cap(&surface->options, page_circumstances(session.page, now));
}

#endif
