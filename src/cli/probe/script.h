/* Writes the takes that both kinds of probe put into a film, and reads their shots back. */
#pragma once

#include "analysis/probe/verdict.h"

/* Appends a take, and returns its number. */
unsigned script_add(struct film *film, struct take take);

/* Returns a take with pictures at one rate. At the reference rate, the game's own limiter sets the
 * pace. */
struct take script_take_at(const struct findings *findings, double fps);

struct footage script_footage(const struct film *film);

/* Adds a take that studies a limiter which checks the clock. Takes can nudge it only after that. */
void script_add_study(struct film *film, int64_t real_ns);

/* Adds takes that show and study the game's own limit, and returns the first one's number. */
unsigned script_add_limit(struct film *film, unsigned frames, int64_t real_ns);
struct limit script_read_limit(const struct film *film, unsigned first, int swap_interval);

/* Makes the game pay back the sleep that was skipped, a little with each frame. */
void script_add_repay(struct film *film, struct limit limit, int64_t real_ns);
