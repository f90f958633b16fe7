/* What `status`, `top` and `ctl` read about the game. One process of a launch reports: the last to
 * open a window, or another once that has stopped drawing. */
#ifndef TICKWARP_SHIM_CONTROL_READINGS_H
#define TICKWARP_SHIM_CONTROL_READINGS_H

#include "base/units.h"

/* This process reports from now on. */
void readings_claim(const char *api);

/* The same, if the one that reported has ended. */
void readings_claim_if_orphaned(void);

/* A frame was presented. */
void readings_add(bool is_left_alone, int64_t frametime_ns, struct real_time now);

#endif
