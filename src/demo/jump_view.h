/* Draws the jumpers, between draw_begin and draw_end. */
#pragma once

#include "demo/jump.h"

/* Draws both, side by side, in a lane that reaches from `top` to the bottom of the canvas. */
void jump_view_draw_lane(const struct jumper jumpers[JUMP_RULE_COUNT], double top);

/* Fills the canvas with one jumper, and with a cloud whose place depends on `time` alone. */
void jump_view_draw_alone(const struct jumper *jumper, double time);
