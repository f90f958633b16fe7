/* The description of this machine at the top of a log. */
#ifndef TICKWARP_SHIM_LOG_SYSTEM_H
#define TICKWARP_SHIM_LOG_SYSTEM_H

#include "shim/log/row.h"

/* Fills in all but the GPU and its driver. Reads files, so it is not for a game's thread. */
void log_system_describe(struct log_system *system);

#endif
