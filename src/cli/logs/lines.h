/* A file as lines of UTF-8, in constant memory: with any line ends, a BOM or none, or as UTF-16. */
#ifndef TICKWARP_CLI_LOGS_LINES_H
#define TICKWARP_CLI_LOGS_LINES_H

#include <iconv.h>
#include <stdbool.h>
#include <stdio.h>

#define LINE_LENGTH_MAX 65536
#define LINES_MAX 20000000
/* So many bytes may be read past the end of a line. The first is a line end. */
#define LINE_PADDING 16

/* Not terminated. */
struct span {
    const char *text;
    size_t length;
};

struct line {
    struct span span; /* without its end; valid until the next is read */
    long number;
    bool is_ended; /* false for a last line that may have been cut */
};

struct lines {
    FILE *file;
    const char *failure; /* why the lines ended early, or NULL */
    long number;         /* of the last line */

    char *buffer;
    char *at;
    char *end;
    char *newline; /* the next of each, or `end`; stale if before `at` */
    char *carriage_return;
    bool is_drained;
    bool is_wide;
    iconv_t converter;
    char *wide;
    size_t wide_length;
};

void lines_open(struct lines *lines, FILE *file);
/* Leaves the file open. */
void lines_close(struct lines *lines);

/* Returns false at the end, or on a failure. */
bool lines_next(struct lines *lines, struct line *line);

#endif
