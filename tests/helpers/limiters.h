/* The ways in which games hold themselves to a frame rate. */
#pragma once

#include <stdint.h>

/* Runs after each frame. Exits if there is no limiter of this name. */
void limiter_hold(const char *name, int64_t period_ns);
