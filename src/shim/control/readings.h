/* Tells `status`, `top` and `ctl` about the game. One process of a launch does so, which is the
 * last one to open a window. Another takes over when that one has stopped drawing. */
#pragma once

#include "base/units.h"

/* This process reports from now on. */
void readings_claim(const char *api);

/* This process takes over if the one that reported has ended. */
void readings_claim_if_orphaned(void);

/* A frame was presented. */
void readings_add(bool is_left_alone, int64_t frametime_ns, struct real_time now);
