#include "cli/logs/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/util/say.h"

#define CHUNK ((size_t)64 * 1024)
/* An unfinished line, and then a chunk of UTF-16, which grows by half at most. */
#define BUFFER_SIZE (LINE_LENGTH_MAX + 2 + 2 * CHUNK + LINE_PADDING)

static size_t read_raw(struct lines *lines, char *out, size_t size)
{
    size_t got = fread(out, 1, size, lines->file);
    lines->is_drained = got < size;
    if (ferror(lines->file))
        lines->failure = strerror(errno);
    return got;
}

/* Half a character waits for the next chunk, and a bad one becomes '?'. */
static void convert(struct lines *lines)
{
    char *in = lines->wide;
    size_t room = 2 * CHUNK;
    while (iconv(lines->converter, &in, &lines->wide_length, &lines->end, &room) == (size_t)-1 &&
           errno == EILSEQ) {
        in += 2;
        lines->wide_length -= 2;
        *lines->end++ = '?';
        room--;
    }
    memmove(lines->wide, in, lines->wide_length);
}

static void fill(struct lines *lines)
{
    size_t kept = (size_t)(lines->end - lines->at);
    lines->at = memmove(lines->buffer + 1, lines->at, kept);
    lines->end = lines->at + kept;
    if (lines->is_wide) {
        lines->wide_length +=
            read_raw(lines, lines->wide + lines->wide_length, CHUNK - lines->wide_length);
        convert(lines);
    } else {
        lines->end += read_raw(lines, lines->end, CHUNK);
    }
    memset(lines->end, '\n', LINE_PADDING);
    lines->newline = lines->carriage_return = lines->buffer;
}

/* Without a BOM, by the zero byte in each ASCII character. */
static const char *wide_encoding(const unsigned char *start, size_t length)
{
    if (length < 4)
        return NULL;
    if ((start[0] == 0xff && start[1] == 0xfe) || (start[0] && !start[1] && start[2] && !start[3]))
        return "UTF-16LE";
    if ((start[0] == 0xfe && start[1] == 0xff) || (!start[0] && start[1] && !start[2] && start[3]))
        return "UTF-16BE";
    return NULL;
}

void lines_open(struct lines *lines, FILE *file)
{
    *lines = (struct lines){.file = file, .buffer = allocate(NULL, BUFFER_SIZE + 1, 1)};
    lines->at = lines->end = lines->buffer + 1;
    fill(lines);
    size_t length = (size_t)(lines->end - lines->at);
    const char *encoding = wide_encoding((unsigned char *)lines->at, length);
    lines->converter = encoding ? iconv_open("UTF-8", encoding) : (iconv_t)-1;
    lines->is_wide = lines->converter != (iconv_t)-1;
    if (lines->is_wide) {
        lines->wide = memcpy(allocate(NULL, CHUNK, 1), lines->at, length);
        lines->wide_length = length;
        lines->end = lines->at;
        convert(lines);
        memset(lines->end, '\n', LINE_PADDING);
    } else if (encoding) {
        lines->failure = "it is UTF-16, which this system cannot convert; save it as UTF-8";
    }
    if (memcmp(lines->at, "\xef\xbb\xbf", 3) == 0)
        lines->at += 3;
}

void lines_close(struct lines *lines)
{
    if (lines->is_wide)
        iconv_close(lines->converter);
    free(lines->wide);
    free(lines->buffer);
}

/* Remembered, or a file that has none of them would be searched again for each line. */
static char *find(const struct lines *lines, char **known, char wanted)
{
    if (*known < lines->at) {
        char *found = memchr(lines->at, wanted, (size_t)(lines->end - lines->at));
        *known = found ? found : lines->end;
    }
    return *known;
}

bool lines_next(struct lines *lines, struct line *line)
{
    for (; !lines->failure; fill(lines)) {
        char *stop = find(lines, &lines->newline, '\n');
        if (find(lines, &lines->carriage_return, '\r') < stop)
            stop = lines->carriage_return;
        if (stop - lines->at > LINE_LENGTH_MAX) {
            lines->number++;
            lines->failure = "the line is longer than 64 KiB, as no log's is";
            return false;
        }
        /* What follows a carriage return has to be seen too. */
        if (stop + 1 >= lines->end && !lines->is_drained)
            continue;
        if (lines->at == lines->end)
            return false;
        if (lines->number == LINES_MAX) {
            lines->number++;
            lines->failure = "the log is longer than 20000000 lines; split it";
            return false;
        }
        *line = (struct line){
            {lines->at, (size_t)(stop - lines->at)}, ++lines->number, stop < lines->end};
        lines->at = stop + line->is_ended;
        lines->at += *stop == '\r' && lines->at < lines->end && *lines->at == '\n';
        return true;
    }
    return false;
}
