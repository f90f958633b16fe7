#include "cli/logs/lines.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/util/memory.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The state of a stream that passes another one through iconv. */
struct conversion {
    FILE *source;
    iconv_t iconv;
    size_t length;
    char input[BUFSIZ];
};

static ssize_t conversion_read(void *cookie, char *out, size_t size)
{
    struct conversion *state = cookie;
    char *in = state->input;
    size_t room = size;
    state->length += fread(in + state->length, 1, BUFSIZ - state->length, state->source);
    iconv(state->iconv, &in, &state->length, &out, &room);
    memmove(state->input, in, state->length);
    return ferror(state->source) ? -1 : (ssize_t)(size - room);
}

static int conversion_close(void *cookie)
{
    iconv_close(((struct conversion *)cookie)->iconv);
    free(cookie);
    return 0;
}

static void convert_from(struct lines *lines, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8//IGNORE", encoding);
    if (converter == (iconv_t)-1) {
        lines->failure = "it is UTF-16, which this system cannot convert; save it as UTF-8";
        return;
    }
    struct conversion *state = allocate(NULL, 1, sizeof(*state));
    *state = (struct conversion){.source = lines->file, .iconv = converter};
    lines->file = fopencookie(
        state, "r", (cookie_io_functions_t){.read = conversion_read, .close = conversion_close});
    lines->is_converted = lines->file;
    if (!lines->file)
        lines->failure = strerror(errno);
}

void lines_open(struct lines *lines, FILE *file)
{
    *lines = (struct lines){.file = file};
    /* PowerShell's redirection and Excel's "Unicode text" write UTF-16. */
    int first = getc(file);
    int second = getc(file);
    ungetc(second, file);
    ungetc(first, file);
    if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0))
        convert_from(lines, "UTF-16LE");
    else if ((first == 0xfe && second == 0xff) || (first == 0 && second > 0))
        convert_from(lines, "UTF-16BE");
}

void lines_close(struct lines *lines)
{
    if (lines->is_converted)
        fclose(lines->file);
}

bool lines_next(struct lines *lines, struct line *line)
{
    if (lines->failure)
        return false;
    FILE *file = lines->file;
    size_t length = 0;
    int c = getc_unlocked(file);
    if (c == '\n' && lines->follows_cr)
        c = getc_unlocked(file);
    for (; c != '\n' && c != '\r' && c != EOF && length < LINE_LENGTH_MAX;
         c = getc_unlocked(file)) {
        /* A machine that crashed can leave zero bytes at the end of a log. */
        if (c == '\0') {
            lines->has_zero_bytes = true;
            c = ' ';
        }
        lines->buffer[length++] = (char)c;
    }
    lines->buffer[length] = '\0';
    lines->follows_cr = c == '\r';
    if (c == EOF && length == 0 && !ferror(file))
        return false;

    *line = (struct line){lines->buffer, ++lines->number, c != EOF};
    if (line->number == 1 && text_starts_with(line->text, BYTE_ORDER_MARK))
        line->text += strlen(BYTE_ORDER_MARK);
    if (c == EOF && ferror(file))
        lines->failure = strerror(errno);
    else if (c != '\n' && c != '\r' && c != EOF)
        lines->failure = "the line is longer than 64 KiB";
    else if (line->number > LINES_MAX)
        lines->failure = "the file is longer than 20000000 lines; split it";
    return !lines->failure;
}
