#include "cli/logs/batch.h"

#include <string.h>

static void *read_numbers(void *argument)
{
    struct batch *batch = argument;
    for (size_t i = 0; i < batch->count; i++)
        batch->is_plain[i] = numbers_of_plain_row(batch->lines[i].span, batch->form,
                                                  batch->numbers + i * batch->form.width);
    return NULL;
}

/* Returns whether it is full. */
static bool copy_lines(struct batch *batch, struct lines *lines)
{
    char *at = batch->text;
    for (batch->count = 0; batch->count < BATCH_LINES && at < batch->text + BATCH_BYTES;) {
        struct line *line = &batch->lines[batch->count];
        if (!lines_next(lines, line))
            return false;
        line->span.text = memcpy(at, line->span.text, line->span.length);
        at += line->span.length;
        memset(at++, '\n', LINE_PADDING);
        batch->count++;
    }
    return true;
}

void batch_start(struct batch *batch, struct lines *lines, struct plain_form form)
{
    bool is_full = copy_lines(batch, lines);
    batch->form = form;
    batch->has_thread =
        is_full && form.width > 0 && pthread_create(&batch->thread, NULL, read_numbers, batch) == 0;
    if (!batch->has_thread)
        read_numbers(batch);
}

void batch_wait(struct batch *batch)
{
    if (batch->has_thread)
        pthread_join(batch->thread, NULL);
}

const double *batch_numbers(const struct batch *batch, size_t index, struct plain_form form)
{
    bool is_same = form.separator == batch->form.separator && form.mark == batch->form.mark &&
                   form.width == batch->form.width;
    return is_same && batch->is_plain[index] ? batch->numbers + index * form.width : NULL;
}
