/* Learns the rate that vsync holds, for `cap-follows-speed`. Without that option it says, once, if
 * a speed leaves the frame rate pinned. The rules are in time/pinning.h. */
#pragma once

#include "shim/frame/adapter.h"

/* A presenter calls this after each present that no pause came before. */
void pinning_watch_frame(const struct frame *frame, const struct log_row *row);
