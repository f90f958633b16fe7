/* The clock mode of a game that is being probed. Its rules are in time/probe_clock.h. */
#pragma once

#include "shim/time/mode.h"
#include "time/probe_clock.h"

extern const struct clock_mode mode_probe;

bool mode_probe_is_on(void);

/* Takes over the clock of a running game. It sets `in_debt` if `uncap` has left this thread owing
 * sleep. Returns false if it has to be tried again. */
bool mode_probe_start(bool *in_debt);

/* Hands the clock back, and the debt too if there was one. Returns false if it has to be tried
 * again. */
bool mode_probe_stop(bool in_debt);

/* This thread is about to present a frame of the film. The mode's frame_end follows the present. */
struct probe_clock_frame mode_probe_present(void);

void mode_probe_after_fork(void);
