#include "shim/log/row.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"

/* A row is seldom longer than the one before it by more than this. */
#define ROW_GROWTH_MAX 16

void logrow_set_field(struct log_system *system, enum log_field field, const char *text)
{
    char *out = system->fields[field];
    size_t length = 0;
    for (; text && *text && *text != '\n' && length < LOG_FIELD_MAX; text++) {
        char c = *text;
        /* A spreadsheet takes a cell that begins with one of these signs for a formula. */
        if (strchr(",;\"", c) || c < ' ' || c > '~' || (length == 0 && strchr("=+-@", c)))
            c = ' ';
        if (c != ' ' || (length > 0 && out[length - 1] != ' '))
            out[length++] = c;
    }
    if (length > 0 && out[length - 1] == ' ')
        length--;
    out[length] = '\0';
}

size_t logrow_header(const struct log_system *system, char out[LOG_HEADER_MAX])
{
    const char(*field)[LOG_FIELD_MAX + 1] = system->fields;
    return (size_t)snprintf(
        out, LOG_HEADER_MAX,
        "os,cpu,gpu,ram,kernel,driver,cpuscheduler\n"
        "%s,%s,%s,%s,%s,%s,%s\n"
        "fps,frametime,game_dt,work,wait,swap,cap,speed,elapsed,window,paused\n",
        field[LOG_OS], field[LOG_CPU], field[LOG_GPU], field[LOG_RAM], field[LOG_KERNEL],
        field[LOG_DRIVER], field[LOG_SCHEDULER]);
}

static char *put_cell(char *out, int64_t value, int decimals)
{
    out = text_put_fixed(out, (uint64_t)max64(value, 0), decimals);
    *out++ = ',';
    return out;
}

static char *put_ms(char *out, int64_t ns)
{
    return put_cell(out, (ns + 50) / 100, 4);
}

/* A kill can cut a write short at the end of a block, so the last row that fits is stretched to end
 * there. Without this, 9 of 150 kills in a flood of frames left half a row, which
 * plotters misread. */
static size_t padding_for(size_t length, uint64_t offset)
{
    size_t room = LOG_BLOCK - offset % LOG_BLOCK;
    return room > length && room - length < length + ROW_GROWTH_MAX ? room - length : 0;
}

size_t logrow_format(const struct log_row *row, uint64_t offset, char out[LOG_ROW_MAX])
{
    int64_t frametime_ns = max64(row->frametime_ns, 100);
    char *end = put_cell(out, (int64_t)(1e12 / (double)frametime_ns + 0.5), 3);
    end = put_cell(end, frametime_ns, 6);
    end = put_ms(end, row->game_dt_ns);
    end = put_ms(end, frametime_ns - row->wait_ns - row->swap_ns);
    end = put_ms(end, row->wait_ns);
    end = put_ms(end, row->swap_ns);
    end = put_cell(end, (int64_t)(row->cap * 1e3 + 0.5), 3);
    end = text_put_fixed(end, (uint64_t)(row->speed * 1e4 + 0.5), 4);

    char tail[48] = ",";
    char *tail_end = put_cell(tail + 1, row->elapsed_ns, 0);
    tail_end = put_cell(tail_end, row->window, 0);
    *tail_end++ = row->was_paused ? '1' : '0';
    *tail_end++ = '\n';
    size_t tail_length = (size_t)(tail_end - tail);
    size_t length = (size_t)(end - out) + tail_length;
    size_t padding = padding_for(length, offset);
    memset(end, '0', padding);
    memcpy(end + padding, tail, tail_length);
    return length + padding;
}
