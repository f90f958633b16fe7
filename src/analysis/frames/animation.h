/* Animation error: the time by which the game moved its world for a frame, less the time for which
 * that frame was shown. docs/report.md says which frames have one. */
#pragma once

#include "analysis/frames/frames.h"

/* Judges one row of tickwarp's log by itself. `previous_speed` is that of the row before, or 0. */
enum animation animation_of_row(const struct frame_parts *parts, double previous_speed);

/* Judges the stretches of a whole run, which only its rows together can show. */
void animation_settle(struct frames *frames);

/* The frame must be ANIMATION_KNOWN. The error is in real ms, and positive if the world moved too
 * far. */
double animation_error_ms(const struct frames *frames, const struct frame *frame);

/* Returns ANIMATION_KNOWN if most frames that can be judged are, and otherwise the usual reason. */
enum animation animation_of_run(const struct frames *frames);
