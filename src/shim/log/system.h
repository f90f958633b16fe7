/* The description of this machine at the top of a log. */
#pragma once

#include "shim/log/row.h"

/* Fills in all but the GPU and its driver. Reads files, so it is not for a game's thread. */
void log_system_describe(struct log_system *system);
