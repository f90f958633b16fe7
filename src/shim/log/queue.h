/* A queue of log rows from any threads to one, in which no producer ever waits.
 *
 * Producers fill one of two batches while the consumer works on the other. Unlike a ring, this
 * touches only as much memory as the backlog needs. */
#pragma once

#include "shim/log/row.h"

/* Returns how many rows now wait in the producers' batch, or 0 if this one did not fit. */
uint32_t log_queue_push(const struct log_row *row);

/* For the consumer: the oldest row, or NULL. It is valid until the next call. */
const struct log_row *log_queue_pop(void);

/* In the child of a fork. */
void log_queue_reset(void);
