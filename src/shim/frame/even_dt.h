/* Finds the period that `even-dt` steps the clock by, and says so if there is none. */
#pragma once

#include "shim/frame/adapter.h"
#include "time/even.h"

/* The frame has just been presented. The period is 0 unless the option is in force. */
struct even_period even_dt_period(const struct frame *frame, struct real_time now);
