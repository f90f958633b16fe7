/* Holds a simulation thread that is apart, by the rules in time/gate.h. The thread waits where it
 * first looks for input in its frame, or else at its beat. */
#pragma once

#include "shim/frame/adapter.h"
#include "time/pacer.h"

/* The presenter calls these two around its wait for the cap and its present. The second returns
 * when the presenter may go on, which is `release` unless the simulation thread waits instead. */
void hold_frame_ready(struct real_time now);
struct real_time hold_presented(struct pacer *pacer, enum pace pace, struct real_time release,
                                struct real_time now);

/* The simulation thread is at its beat. */
void hold_at_beat(void);

/* Any thread is about to look for input. This keeps errno. */
void hold_at_input(void);
