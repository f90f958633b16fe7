/* Shows a progress bar on stderr, if that is a terminal. */
#pragma once

#include <stdbool.h>

void progress_enable(bool wanted);

/* Empties the bar, for a second round of stages. */
void progress_restart(void);

/* Begins a stage, which will fill the bar from where it is up to `share`. */
void progress_stage(double share, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Shows how much of this stage is done, from 0 to 1. */
void progress_show(double done);

/* Erases the bar. Call it before anything else is printed. */
void progress_clear(void);
