/* The clock mode of a game that is being probed. Its rules are in time/probe_clock.h,
 * time/lockstep.h and time/probe_lift.h. */
#pragma once

#include "shim/time/mode.h"
#include "time/lockstep.h"
#include "time/probe_lift.h"

extern const struct clock_mode mode_probe;

bool mode_probe_is_on(void);

/* Makes this thread the driver of a running game's clock. It sets `in_debt` if `uncap` has left the
 * thread's limiter with a deadline far ahead. Returns false if it has to be tried again. */
bool mode_probe_start(bool *in_debt);

/* Hands the clock back, and the debt too if there was one. Returns false if it has to be tried
 * again. */
bool mode_probe_stop(bool in_debt);

/* This thread has started another that runs on game time. It may be called in any mode. */
void mode_probe_note_spawn(void);

/* This thread presents, and another is about to take the clock over. */
void mode_probe_note_presenter(void);

bool mode_probe_is_driven_here(void);

/* Before any election, returns the thread that most likely makes this presenter's frames, or 0 if
 * that is the presenter itself. */
int32_t mode_probe_guess_driver(void);

/* This thread has presented a frame under the probe's clock, which counts for the election. */
void mode_probe_count_present(void);

/* This thread has presented a frame, or woken another thread. */
void mode_probe_handover(void);

/* This thread is about to present a frame of its own, and so drives the clock. */
struct probe_clock_frame mode_probe_present(void);

/* These come before and after the present of a frame that `driver` has made. */
void mode_probe_present_for(int32_t driver);
void mode_probe_presented(void);

/* The driver, which does not present, has come to its beat. This waits until its frame has been
 * presented. */
enum lockstep_frame mode_probe_await_present(void);

/* That frame has ended. */
struct probe_clock_frame mode_probe_end_frame(void);

/* Makes the step of a frame that has ended in either way. Returns what the latest study of the
 * limiter has found, if this frame was to study it. */
enum verdict_on_loop mode_probe_step(int64_t step_ns);

/* The driver goes on to its next frame. */
void mode_probe_begin_frame(enum lift_plan plan);

void mode_probe_after_fork(void);
