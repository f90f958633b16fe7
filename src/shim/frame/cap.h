/* Holds a thread back around its present, for as long as the window's pacer says. */
#pragma once

#include "shim/frame/adapter.h"
#include "shim/frame/surface.h"

/* Waits until a capped frame, which has been flushed, is due. It sets `submitted`
 * and `waited_ns`. */
void cap_before_present(struct frame *frame, enum pace pace);

/* Waits from the present until `release`, and returns the time at which the game goes on. */
struct real_time cap_after_present(struct surface *surface, enum pace pace,
                                   struct real_time release);
