/* Lines by the thousand, whose numbers a second thread reads while the first is busy with the batch
 * before. That is half the work of a long log. */
#ifndef TICKWARP_CLI_LOGS_BATCH_H
#define TICKWARP_CLI_LOGS_BATCH_H

#include <pthread.h>

#include "cli/logs/numbers.h"

#ifndef BATCH_LINES
#define BATCH_LINES 8192
#endif
#define BATCH_BYTES ((size_t)512 * 1024)

struct batch {
    size_t count;
    struct line lines[BATCH_LINES];

    struct plain_form form;
    bool has_thread;
    pthread_t thread;
    bool is_plain[BATCH_LINES];
    double numbers[BATCH_LINES * PLAIN_WIDTH_MAX];
    char text[BATCH_BYTES + LINE_LENGTH_MAX + LINE_PADDING];
};

/* Copies the next lines, which are none at the end, and sets about those that have this form.
 * batch_wait follows. */
void batch_start(struct batch *batch, struct lines *lines, struct plain_form form);
void batch_wait(struct batch *batch);

/* Those of one line; or NULL if it is no plain row, or the form is another by now. */
const double *batch_numbers(const struct batch *batch, size_t index, struct plain_form form);

#endif
