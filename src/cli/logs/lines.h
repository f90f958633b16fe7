/* Reads a file line by line as UTF-8, in constant memory. Lines may end in LF, CRLF or CR. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* These limits make endless input end with a message. */
#define LINE_LENGTH_MAX 65536
#define LINES_MAX 20000000

struct line {
    char *text; /* without the line end */
    long number;
    bool is_ended; /* false for a last line that has no line end, and so may be cut short */
};

struct lines {
    FILE *file;
    const char *failure; /* why reading stopped early, or NULL */
    long number;         /* of the last line read */
    bool is_converted;   /* `file` is our own stream, which converts the caller's */
    bool follows_cr;
    bool has_zero_bytes; /* they are read as spaces */
    char buffer[LINE_LENGTH_MAX + 1];
};

/* The file stays the caller's to close. */
void lines_open(struct lines *lines, FILE *file);
void lines_close(struct lines *lines);

/* Returns false at the end of the file or on a failure. The text is valid until the next call. */
bool lines_next(struct lines *lines, struct line *line);
