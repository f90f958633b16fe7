/* The frame log. Frames only add rows to a queue; a thread of ours formats and writes them. */
#pragma once

#include <stdbool.h>

#include "base/units.h"
#include "shim/log/row.h"

/* Sends rows to `target` from now on, or ends the log if that is NULL. Nothing changes if they go
 * there already. Only one thread may call this at a time. */
void log_set_target(const char *target, struct real_time now);

/* The process's first log starts no earlier than `not_before`. Each log ends after `longest_ns`,
 * unless that is 0. */
void log_set_limits(struct real_time not_before, int64_t longest_ns);

/* Returns true once in a process, when its first log is due. That caller must then
 * call log_start. */
bool log_claim(struct real_time now);

/* `system` need only name the GPU and the driver. */
void log_start(const struct log_system *system, struct real_time began);

/* This never waits. A row that finds the queue full is counted and dropped. Its elapsed_ns is given
 * as a real time. */
void log_push(struct log_row *row);

/* Waits for the queue to be written, but not for a stalled file, and reports what was dropped.
 * With `in_handler` it is safe in a signal handler and after vfork. */
void log_drain(bool in_handler);

void log_after_fork(void);
